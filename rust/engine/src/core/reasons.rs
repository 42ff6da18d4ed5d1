//! The refusals that games have in common. Each game declares the rest in its own folder.

crate::reasons!(
    GAME_OVER,
    UNKNOWN_ACTION,
    WRONG_PHASE,
    IMPOSSIBLE_OUTCOME,
    CELL_TAKEN,
    CELL_DETACHED,
    EDGE_MISMATCH,
    NO_MEEPLE,
    NO_FEATURE,
    FEATURE_OCCUPIED
);

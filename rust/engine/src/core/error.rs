//! What can go wrong, and why a move is refused.

/// What is wrong with some input or position, in words. The caller knows which [`Error`] it is.
pub type Fault = String;

/// Each variant is one of the Python exception classes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Text that is no move.
    #[error("{0}")]
    Notation(Fault),
    /// A move that the rules refuse.
    #[error(transparent)]
    Illegal(#[from] Illegal),
    /// Faulty options, components, positions or arguments.
    #[error("{0}")]
    Setup(Fault),
    /// A record or pickle that cannot be read or replayed.
    #[error("{0}")]
    Record(Fault),
    /// An undo with no move before it.
    #[error("there is no move to take back")]
    Undo,
    /// A position that the rules cannot reach.
    #[error("{0}")]
    Invariant(Fault),
}

/// A refused move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Illegal {
    /// For programs.
    pub reason: Reason,
    /// For people: what a player at the table would say.
    pub message: String,
}

crate::keywords! {
    /// Why a move is refused. The words are the values of Python's `astroludo.Reason`.
    pub enum Reason("reason") {
        GameOver = "game_over",
        UnknownAction = "unknown_action",
        WrongPhase = "wrong_phase",
        ImpossibleOutcome = "impossible_outcome",
        CellTaken = "cell_taken",
        CellDetached = "cell_detached",
        EdgeMismatch = "edge_mismatch",
        NoMeeple = "no_meeple",
        NoFeature = "no_feature",
        FeatureOccupied = "feature_occupied",
        PlanetOutOfReach = "planet_out_of_reach",
        CardNotInHand = "card_not_in_hand",
        NoMatchingPlanet = "no_matching_planet",
        ConstellationTaken = "constellation_taken",
        ConstellationOwn = "constellation_own",
        OffBoard = "off_board",
        CardsShort = "cards_short",
        SupplyEmpty = "supply_empty",
        SameResource = "same_resource",
        OfferLimit = "offer_limit",
        BadOffer = "bad_offer",
        WrongSeat = "wrong_seat",
        NoFriendshipCard = "no_friendship_card",
        AlreadyUsed = "already_used",
        NoPiece = "no_piece",
        MothershipFull = "mothership_full",
        WrongSite = "wrong_site",
        SiteOccupied = "site_occupied",
        Blockade = "blockade",
        SiteHazard = "site_hazard",
        TooFewPods = "too_few_pods",
        NoShip = "no_ship",
        ShipMoved = "ship_moved",
        ShipGrounded = "ship_grounded",
        OutOfReach = "out_of_reach",
        DeadEnd = "dead_end",
        MoveUnfinished = "move_unfinished",
        NoJump = "no_jump",
    }
}

/// Returns an [`Illegal`] with this [`Reason`] and formatted message.
#[macro_export]
macro_rules! refuse {
    ($reason:ident, $($message:tt)+) => {
        return Err($crate::Illegal {
            reason: $crate::Reason::$reason,
            message: format!($($message)+),
        }
        .into())
    };
}

/// Returns a [`Fault`] with this formatted message unless the condition holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(format!($($message)+));
        }
    };
}

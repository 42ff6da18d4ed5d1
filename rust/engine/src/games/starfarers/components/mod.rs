pub mod encounter_deck;
pub mod pieces;
pub mod resources;

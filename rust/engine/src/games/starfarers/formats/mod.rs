pub mod notation;
pub mod restore;
pub mod snapshot;

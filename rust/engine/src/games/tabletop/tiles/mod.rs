//! What the editions of Carcassonne share: faces, the table, placing, merging and meeples.
//!
//! It knows no edition's scoring, and has words of its own. A *path* is a road or a route, an *area*
//! a city or an asteroid field, and a *network* either of those. A *center* is a cloister or a planet.

mod check;
mod faces;
mod fits;
mod listing;
mod meeples;
mod network;
mod occupants;
mod odds;
mod prospects;
mod stakes;
mod table;
mod target;
mod tile_box;

pub use faces::{Shape, Sides, Terrain, Tile, TurnedPart};
pub use listing::{PlacedTile, StoredTile, Supply, TileCount, restore_scores};
pub use meeples::{ALL_MEEPLES, Crew, MeepleId, Meeples, Size};
pub use network::{MAX_SYMBOLS, Network, Symbols};
pub use occupants::{FeatureId, Occupants};
pub use prospects::{Claim, Prospects, Scene};
pub use stakes::{Claims, Stakes, WORTH_CAP};
pub use table::{BLOCK, Stand, TileTable};
pub use target::{Target, reprojected};
pub use tile_box::TileBox;

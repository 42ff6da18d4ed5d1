//! What each viewer may know.

mod candidates;
mod redeal;
mod secrets;
mod view;

pub use self::view::View;

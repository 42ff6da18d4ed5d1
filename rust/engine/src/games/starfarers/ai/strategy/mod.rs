//! What the bots know of good play. Worths are roughly in victory points, but a prize that
//! rivals race for counts for more than it scores.

mod advice;
mod answers;
mod bargaining;
mod bearing;
mod evaluation;
mod flying;
mod goals;
mod haggling;
mod heuristics;
mod outlook;
mod prospects;
mod shopping;
mod shortlist;
#[cfg(test)]
mod tests;
mod wishes;

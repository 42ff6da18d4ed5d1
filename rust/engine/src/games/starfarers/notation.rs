//! Moves as text.

use super::Starfarers;
use super::components::{Disc, ShipKind, Tile, Upgrade};
use super::geometry::Intersection;
use super::moves::Move;
use crate::core::keyword::Keyword;
use crate::formats::input::quoted;
use crate::formats::notation::Words;
use crate::{Fault, MAX_PLAYERS, Seat, SeatSet, ensure};

impl Starfarers {
    pub(super) fn read_move(&self, words: &mut Words) -> Result<Move, Fault> {
        let verb = words.word("move")?;
        Ok(match verb.to_ascii_lowercase().as_str() {
            "sector" => self.read_sector(words)?,
            "disc" => Move::RevealDisc { disc: Disc::read(words)? },
            "draw" => Move::Draw { resource: words.keyword()? },
            "roll" => Move::Roll { total: words.number("total")? },
            "steal" => Move::Steal { resource: words.keyword()? },
            "shake" if words.accept("black") => Move::Shake { value: None },
            "shake" => Move::Shake { value: Some(words.number("value")?) },
            "encounter" => Move::DrawEncounter { card: words.number("card")? },
            "end" => Move::End,
            "launch" => Move::Launch,
            "stop" => Move::Stop,
            "offer" => Move::Offer,
            "propose" => Move::Propose,
            "withdraw" => Move::Withdraw,
            "accept" => Move::Accept,
            "decline" => Move::Decline,
            "counter" => Move::Counter,
            "yes" => Move::Answer { yes: true },
            "no" => Move::Answer { yes: false },
            "buy" => {
                ensure!(words.accept("fame"), "only fame is bought; the rest is built");
                Move::BuyFame
            }
            "gift" => Move::Gift { count: words.number("count")? },
            "build" => read_build(words)?,
            "scrap" => Move::Scrap { upgrade: words.keyword()? },
            "rob" => Move::Rob { seat: Seat(words.number("seat")?) },
            "close" => Move::Close { seat: Seat(words.number("seat")?) },
            "levy" => Move::Levy { seats: read_seats(words)? },
            "ground" => Move::Ground { at: words.pair("ship")? },
            "give" => Move::Give { resource: words.keyword()? },
            "ask" => Move::Ask { resource: words.keyword()? },
            "discard" => Move::Discard { resource: words.keyword()? },
            "pay" => Move::Pay { resource: words.keyword()? },
            "donate" => Move::Donate { resource: words.keyword()? },
            "take" => Move::Take { resource: words.keyword()? },
            "exchange" => Move::Exchange { give: words.keyword()?, take: words.keyword()? },
            "befriend" => Move::Befriend { card: words.keyword()? },
            "found" => Move::Found { at: words.pair("site")? },
            "fly" => Move::Fly { origin: words.pair("ship")?, target: words.pair("target")? },
            "jump" => Move::Jump { origin: words.pair("ship")?, target: words.pair("target")? },
            _ => return Err(format!("no move starts with {}", quoted(verb))),
        })
    }

    fn read_sector(&self, words: &mut Words) -> Result<Move, Fault> {
        let tile = self.atlas.kind_named(words.word("sector")?)?;
        let is_system = matches!(Tile::of(tile), Tile::System(_));
        let rotation = is_system.then(|| words.number("rotation")).transpose()?;
        ensure!(rotation < Some(3), "a rotation is 0, 1 or 2");
        Ok(Move::RevealSector { tile, rotation })
    }

    pub(super) fn move_text(&self, mv: Move) -> String {
        let xy = |(x, y): Intersection| format!("{x},{y}");
        match mv {
            Move::RevealSector { tile, rotation } => {
                let name = self.atlas.kind_names()[Tile::of(tile).kind().index()];
                match rotation {
                    Some(rotation) => format!("sector {name} {rotation}"),
                    None => format!("sector {name}"),
                }
            }
            Move::RevealDisc { disc } => format!("disc {disc}"),
            Move::Draw { resource } => format!("draw {resource}"),
            Move::Roll { total } => format!("roll {total}"),
            Move::Steal { resource } => format!("steal {resource}"),
            Move::Shake { value: None } => "shake black".into(),
            Move::Shake { value: Some(value) } => format!("shake {value}"),
            Move::DrawEncounter { card } => format!("encounter {card}"),
            Move::End => "end".into(),
            Move::Launch => "launch".into(),
            Move::Stop => "stop".into(),
            Move::Offer => "offer".into(),
            Move::Propose => "propose".into(),
            Move::Withdraw => "withdraw".into(),
            Move::Accept => "accept".into(),
            Move::Decline => "decline".into(),
            Move::Counter => "counter".into(),
            Move::Answer { yes: true } => "yes".into(),
            Move::Answer { yes: false } => "no".into(),
            Move::BuyFame => "buy fame".into(),
            Move::Gift { count } => format!("gift {count}"),
            Move::BuildUpgrade { upgrade } => format!("build {upgrade}"),
            Move::Scrap { upgrade } => format!("scrap {upgrade}"),
            Move::Rob { seat } => format!("rob {seat}"),
            Move::Close { seat } => format!("close {seat}"),
            Move::Levy { seats } => {
                seats.iter().fold("levy".into(), |text, seat| format!("{text} {seat}"))
            }
            Move::Ground { at } => format!("ground {}", xy(at)),
            Move::Give { resource } => format!("give {resource}"),
            Move::Ask { resource } => format!("ask {resource}"),
            Move::Discard { resource } => format!("discard {resource}"),
            Move::Pay { resource } => format!("pay {resource}"),
            Move::Donate { resource } => format!("donate {resource}"),
            Move::Take { resource } => format!("take {resource}"),
            Move::Exchange { give, take } => format!("exchange {give} {take}"),
            Move::Befriend { card } => format!("befriend {card}"),
            Move::Found { at } => format!("found {}", xy(at)),
            Move::BuildSpaceport { at } => format!("build spaceport {}", xy(at)),
            Move::BuildShip { kind, at } => format!("build {kind} {}", xy(at)),
            Move::Fly { origin, target } => format!("fly {} {}", xy(origin), xy(target)),
            Move::Jump { origin, target } => format!("jump {} {}", xy(origin), xy(target)),
        }
    }
}

fn read_build(words: &mut Words) -> Result<Move, Fault> {
    if words.accept("spaceport") {
        return Ok(Move::BuildSpaceport { at: words.pair("colony")? });
    }
    let piece = words.word("piece")?;
    match (ShipKind::from_word(piece), Upgrade::from_word(piece)) {
        (Ok(kind), _) => Ok(Move::BuildShip { kind, at: words.pair("site")? }),
        (_, Ok(upgrade)) => Ok(Move::BuildUpgrade { upgrade }),
        _ => Err("build a colony-ship, trade-ship, spaceport, booster, cannon or pod".into()),
    }
}

fn read_seats(words: &mut Words) -> Result<SeatSet, Fault> {
    let mut seats = SeatSet::EMPTY;
    while seats.is_empty() || !words.is_empty() {
        let seat = Seat(words.number("seat")?);
        ensure!(seat.index() < MAX_PLAYERS, "there is no seat {seat}");
        ensure!(!seats.contains(seat), "seat {seat} is named twice");
        seats = seats.with(seat);
    }
    Ok(seats)
}

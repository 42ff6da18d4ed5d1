//! Turning up sectors and discs, and clearing pirate bases and ice (S4, S19, S20).

use arrayvec::ArrayVec;

use crate::Sink;
use crate::games::starfarers::Starfarers;
use crate::games::starfarers::board::geometry::{Region, Spot};
use crate::games::starfarers::board::map::{AREAS, MAX_POOL, SLOTS};
use crate::games::starfarers::components::pieces::{Disc, Hazard, Setup, Tile, Upgrade};
use crate::games::starfarers::moves::events::{Event, PointCause};
use crate::games::starfarers::position::position::{Cleared, Phase, Player, Position, Sector};
use crate::games::starfarers::position::task::{Task, TaskKind};
use crate::games::starfarers::rules::summary::Threat;
use crate::games::starfarers::rules::turn::Referee;

/// What must be turned up or cleared before play goes on.
#[derive(Clone, Copy)]
pub enum Discovery {
    Sector { area: usize },
    Disc { area: usize, planet: usize, pool: usize },
    Threat(Threat),
}

impl Player {
    /// S20: whether this player's ships clear `threat`.
    pub fn overcomes(&self, threat: &Threat) -> bool {
        threat.strength
            <= match threat.hazard {
                Hazard::Pirate => self.combat_bonus(),
                Hazard::Ice => self.count(Upgrade::Pod),
            }
    }
}

impl Starfarers {
    /// What the set-up or one of the active player's ships uncovers next.
    #[inline(always)]
    pub(crate) fn discovery(&self, position: &Position) -> Option<Discovery> {
        if position.phase == Phase::Setup {
            return self.next_to_lay_out(position);
        }
        let ships = position.player().ships.iter();
        let mut alert = ships.filter(|ship| ship.at.is_in(&position.chart.eventful));
        alert.find_map(|ship| self.discovery_at(position, position.player(), ship.at))
    }

    #[cold]
    fn next_to_lay_out(&self, position: &Position) -> Option<Discovery> {
        let face_down = position.sectors.iter().position(|sector| sector.tile.is_none());
        match face_down {
            Some(area) if self.options.setup == Setup::Strategic => {
                Some(Discovery::Sector { area })
            }
            _ => (SLOTS..AREAS).find_map(|area| self.face_down_in(position, area)),
        }
    }

    /// What a ship of `owner` on `spot` uncovers next.
    #[cold]
    pub(crate) fn discovery_at(
        &self,
        position: &Position,
        owner: &Player,
        spot: Spot,
    ) -> Option<Discovery> {
        self.face_down_in(position, self.atlas.area_at(spot)?).or_else(|| {
            let mut threats = position.chart.threats.iter();
            let falls =
                |threat: &&Threat| spot.is_in(self.around(threat)) && owner.overcomes(threat);
            threats.find(falls).map(|&threat| Discovery::Threat(threat))
        })
    }

    fn face_down_in(&self, position: &Position, area: usize) -> Option<Discovery> {
        let sector = &position.sectors[area];
        if sector.tile.is_none() {
            return Some(Discovery::Sector { area });
        }
        let planet = sector.discs.iter().position(Option::is_none)?;
        Some(Discovery::Disc { area, planet, pool: self.pool_of(sector, planet)? })
    }

    /// The spots that touch a threat's planet.
    pub(crate) fn around(&self, threat: &Threat) -> &Region {
        &self.atlas.areas[usize::from(threat.area)].around[usize::from(threat.hex)]
    }

    /// The pool of a planet's symbol, if the sector has planets.
    pub(crate) fn first_pool_of(&self, sector: &Sector, planet: usize) -> Option<usize> {
        match sector.tile? {
            Tile::System(system) => Some(self.atlas.planets[usize::from(system)][planet].pool),
            _ => None,
        }
    }

    /// The pool that a planet's present disc comes from.
    pub(crate) fn pool_of(&self, sector: &Sector, planet: usize) -> Option<usize> {
        match sector.cleared {
            Some(it) if usize::from(it.planet) == planet => Some(self.atlas.reserve_pool()),
            _ => self.first_pool_of(sector, planet),
        }
    }

    /// Visits every disc that has been turned up, with the pool that it came from.
    pub(crate) fn for_each_used_disc(
        &self,
        position: &Position,
        mut visit: impl FnMut(usize, Disc),
    ) {
        for sector in &position.sectors {
            let Some(Tile::System(system)) = sector.tile else { continue };
            let mut pools = self.atlas.planets[usize::from(system)].map(|planet| planet.pool);
            if let Some(Cleared { planet, disc, .. }) = sector.cleared {
                visit(pools[usize::from(planet)], disc);
                pools[usize::from(planet)] = self.atlas.reserve_pool();
            }
            for (pool, disc) in pools.into_iter().zip(sector.discs) {
                disc.into_iter().for_each(|disc| visit(pool, disc));
            }
        }
    }

    /// The discs that are still in a pool.
    pub(crate) fn discs_left(&self, position: &Position, pool: usize) -> ArrayVec<Disc, MAX_POOL> {
        let mut left: ArrayVec<_, MAX_POOL> = self.atlas.pools[pool].iter().copied().collect();
        self.for_each_used_disc(position, |from, disc| {
            if from == pool
                && let Some(index) = left.iter().position(|&other| other == disc)
            {
                left.swap_remove(index);
            }
        });
        left
    }

    /// S4: the copies of a tile that can still turn up in a slot. Below 0 only in a position that
    /// `check` refuses.
    pub(crate) fn tiles_left(&self, position: &Position, slot: usize, tile: Tile) -> isize {
        let (atlas, board) = (&self.atlas, &self.atlas.board);
        let is_wild = self.options.setup == Setup::Wild;
        let shares_stack = |stars: u8| is_wild || stars == board.slots[slot].stars;
        let count =
            |stars: &mut dyn Iterator<Item = u8>| stars.filter(|&it| shares_stack(it)).count();
        let copies = match tile {
            Tile::System(system) => shares_stack(board.systems[usize::from(system)].stars).into(),
            Tile::Outpost(people) => shares_stack(atlas.outpost_stars[people.index()]).into(),
            Tile::Empty if is_wild => atlas.empty_sectors,
            // Dealt by stars, every system and outpost is in play, and empty space fills the rest.
            Tile::Empty => {
                count(&mut board.slots.iter().map(|slot| slot.stars))
                    - count(&mut board.systems.iter().map(|system| system.stars))
                    - count(&mut atlas.outpost_stars.iter().copied())
            }
        };
        let dealt =
            position.sectors.iter().zip(&board.slots).filter(|(it, _)| it.tile == Some(tile));
        copies as isize - count(&mut dealt.map(|(_, slot)| slot.stars)) as isize
    }
}

impl<S: Sink<Event>> Referee<'_, S> {
    /// The chance step that a discovery needs. A threat needs none, and falls at once.
    #[cold]
    pub fn explore(&mut self, discovery: Discovery) -> Option<Task> {
        match discovery {
            Discovery::Sector { .. } => Some(TaskKind::Sector.by(self.active)),
            Discovery::Disc { .. } => Some(TaskKind::Disc.by(self.active)),
            Discovery::Threat(threat) => {
                self.clear(threat);
                None
            }
        }
    }

    fn clear(&mut self, Threat { area, planet, hex, hazard, strength }: Threat) {
        let (seat, area) = (self.active, usize::from(area));
        let sector = &mut self.sectors[area];
        sector.discs[usize::from(planet)] = None;
        sector.cleared = Some(Cleared { seat, planet, disc: Disc::Obstacle { hazard, strength } });
        self.rechart();
        let hex = self.rules.atlas.areas[area].hexes[usize::from(hex)];
        self.emit(Event::HazardCleared { seat, hex, hazard, strength });
        self.score(seat, 1, PointCause::Hazard);
    }

    #[cold]
    pub fn reveal_sector(&mut self, tile: Tile, rotation: Option<u8>) {
        let Some(Discovery::Sector { area }) = self.rules.discovery(self.position) else {
            unreachable!("a sector is turned up only when one is due");
        };
        self.sectors[area].tile = Some(tile);
        self.sectors[area].rotation = rotation.unwrap_or(0);
        self.rechart();
        self.emit(Event::SectorRevealed { slot: area as u8, tile: tile.kind(), rotation });
    }

    #[cold]
    pub fn reveal_disc(&mut self, disc: Disc) {
        let Some(Discovery::Disc { area, planet, .. }) = self.rules.discovery(self.position) else {
            unreachable!("a disc is turned up only when one is due");
        };
        self.sectors[area].discs[planet] = Some(disc);
        if self.sectors[area].is_charted() {
            self.rechart();
        }
        let hex = self.rules.atlas.areas[area].hexes[self.sectors[area].hex_of(planet)];
        self.emit(Event::DiscRevealed { hex, disc });
    }
}

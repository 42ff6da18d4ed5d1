//! The sector tiles and discs that are still to be dealt (S4).

use arrayvec::ArrayVec;

use crate::Fault;
use crate::games::starfarers::board::MAX_POOL;
use crate::games::starfarers::components::{Disc, Tile};
use crate::games::starfarers::game::Starfarers;
use crate::games::starfarers::options::Setup;
use crate::games::starfarers::position::{Cleared, Position, Sector};

impl Starfarers {
    /// The pool of a planet's symbol, if the sector has planets.
    pub(crate) fn first_pool_of(&self, sector: &Sector, planet: usize) -> Option<usize> {
        match sector.tile? {
            Tile::System(system) => Some(self.map.planets[usize::from(system)][planet].pool),
            _ => None,
        }
    }

    /// The pool that a planet's present disc comes from.
    pub(super) fn pool_of(&self, sector: &Sector, planet: usize) -> Option<usize> {
        match sector.cleared {
            Some(it) if usize::from(it.planet) == planet => Some(self.map.reserve_pool()),
            _ => self.first_pool_of(sector, planet),
        }
    }

    /// Visits every disc that has been turned up, with the pool that it came from.
    pub(super) fn for_each_used_disc(
        &self,
        position: &Position,
        mut visit: impl FnMut(usize, Disc),
    ) {
        for sector in &position.sectors {
            let Some(Tile::System(system)) = sector.tile else { continue };
            let mut pools = self.map.planets[usize::from(system)].map(|planet| planet.pool);
            if let Some(Cleared { planet, disc, .. }) = sector.cleared {
                visit(pools[usize::from(planet)], disc);
                pools[usize::from(planet)] = self.map.reserve_pool();
            }
            for (&pool, disc) in pools.iter().zip(&sector.discs) {
                if let Some(disc) = *disc {
                    visit(pool, disc);
                }
            }
        }
    }

    /// The discs that are still in a pool.
    pub(super) fn discs_left(&self, position: &Position, pool: usize) -> ArrayVec<Disc, MAX_POOL> {
        let mut left: ArrayVec<_, MAX_POOL> = self.map.pools[pool].iter().copied().collect();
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
    pub(super) fn tiles_left(&self, position: &Position, slot: usize, tile: Tile) -> isize {
        let (map, board) = (&self.map, &self.map.board);
        let is_wild = self.options.setup == Setup::Wild;
        let shares_stack = |stars: u8| is_wild || stars == board.slots[slot].stars;
        let count =
            |stars: &mut dyn Iterator<Item = u8>| stars.filter(|&it| shares_stack(it)).count();
        let copies = match tile {
            Tile::System(system) => shares_stack(board.systems[usize::from(system)].stars).into(),
            Tile::Outpost(people) => shares_stack(map.outpost_stars[people.index()]).into(),
            Tile::Empty if is_wild => map.empty_sectors,
            // Dealt by stars, every system and outpost is in play, and empty space fills the rest.
            Tile::Empty => {
                count(&mut board.slots.iter().map(|slot| slot.stars))
                    - count(&mut board.systems.iter().map(|system| system.stars))
                    - count(&mut map.outpost_stars.iter().copied())
            }
        };
        let dealt =
            position.sectors.iter().zip(&board.slots).filter(|(it, _)| it.tile == Some(tile));
        copies as isize - count(&mut dealt.map(|(_, slot)| slot.stars)) as isize
    }

    /// No disc is on the board more often than its pool holds it.
    pub(super) fn check_discs(&self, position: &Position) -> Result<(), Fault> {
        let (mut pools, mut used) = (self.map.pools.clone(), Vec::new());
        self.for_each_used_disc(position, |pool, disc| used.push((pool, disc)));
        for (pool, disc) in used {
            let Some(index) = pools[pool].iter().position(|&other| other == disc) else {
                let discs: Vec<_> = self.map.pools[pool].iter().map(|it| it.to_string()).collect();
                return Err(format!("the pool of {} has no disc `{disc}` left", discs.join(", ")));
            };
            pools[pool].swap_remove(index);
        }
        Ok(())
    }
}

//! Information-set Monte Carlo tree search, with one tree for the seat that searches.
//!
//! Each simulation deals the unseen cards anew, walks down the tree by PUCT with the game's
//! ratings as priors, plays on to the game's horizon, and evaluates. Edges are keyed by move,
//! since an action id can mean another move in another deal.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Strategy;
use crate::{Action, Actor, MAX_PLAYERS, Rng, Seat};

/// Rating a node's moves costs many rollouts, so a node waits until it has had this many.
const VISITS_BEFORE_RATING: u32 = 12;
/// The tree stops growing here, at about 200 MB.
const MAX_EDGES: usize = 2_000_000;

/// An edge, and the node that it leads to. The root is edge 0.
type EdgeId = u32;

#[derive(Default)]
struct Edge {
    visits: u32,
    /// The simulations in which its move was legal at the parent.
    available: u32,
    /// The sum of the results, for the seat that moved.
    total: f32,
    /// `exp(rating)`, relative to the best move's. 0 for a move not worth considering.
    prior: f32,
}

/// What a search has learned of one legal move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveReport {
    /// The move.
    pub action: Action,
    /// The simulations that began with it.
    pub visits: u32,
    /// Their mean result for the searching seat, or NaN if there were none.
    pub value: f32,
}

/// A search from one position. It can be run in instalments.
pub struct Search<R: Strategy> {
    rules: Arc<R>,
    root: Box<R::Position>,
    seat: Seat,
    seed: u64,
    exploration: f32,
    edges: Vec<Edge>,
    /// A chance outcome that the seat does not see is `None`, so that all such share a child.
    children: FxHashMap<(EdgeId, Option<R::Move>), EdgeId>,
    /// The root's moves, which are the same in every deal.
    first_moves: Vec<(Action, EdgeId)>,
    results: Moments,
    /// The simulation in progress: the edges taken, each with the seat that chose it.
    path: Vec<(EdgeId, Option<Seat>)>,
    options: Vec<(Action, EdgeId)>,
}

impl<R: Strategy> Search<R> {
    /// Prepares a search for `seat`, who is to decide. It reads nothing that the seat cannot see.
    pub fn new(
        rules: Arc<R>,
        position: &R::Position,
        seat: Seat,
        seed: u64,
        exploration: f32,
    ) -> Self {
        let mut root = *position;
        rules.determinize(&mut root, seat, &mut Rng::at(seed, 0));
        let mut search = Search {
            rules,
            root: Box::new(root),
            seat,
            seed,
            exploration,
            edges: vec![Edge::default()],
            children: FxHashMap::default(),
            first_moves: Vec::new(),
            results: Moments::default(),
            path: Vec::new(),
            options: Vec::new(),
        };
        search.list_options(0, &root);
        search.first_moves = search.options.clone();
        search
    }

    /// The simulations run so far.
    pub fn simulations(&self) -> u32 {
        self.edges[0].visits
    }

    /// Whether the ratings leave only one move, so that simulating cannot change the choice.
    pub fn is_forced(&self) -> bool {
        self.first_moves.iter().filter(|&&(_, edge)| self.edge(edge).prior > 0.0).count() == 1
    }

    /// Every legal move, in the order of the action ids.
    pub fn report(&self) -> Vec<MoveReport> {
        let report = |&(action, edge): &(Action, EdgeId)| {
            let Edge { visits, total, .. } = *self.edge(edge);
            MoveReport { action, visits, value: total / visits as f32 }
        };
        self.first_moves.iter().map(report).collect()
    }

    /// The most visited move, and of those the best rated.
    pub fn best(&self) -> Action {
        let rank = |&&(_, edge): &&(Action, EdgeId)| {
            (self.edge(edge).visits, self.edge(edge).prior.to_bits())
        };
        self.first_moves.iter().max_by_key(rank).expect("a decision has a move").0
    }

    /// Runs one simulation.
    pub fn simulate(&mut self) {
        let rules = Arc::clone(&self.rules);
        self.options.clone_from(&self.first_moves);
        let (action, mut node) = self.select();
        self.path.clear();
        self.path.extend([(0, None), (node, Some(self.seat))]);

        // The nth try of every first move meets the same cards and dice, so luck cancels out.
        let mut chance_rng = Rng::branch(self.seed, self.edge(node).visits.into());
        let mut rollout_rng = Rng::at(chance_rng.next_u64(), 0);
        let mut position = *self.root;
        rules.determinize(&mut position, self.seat, &mut chance_rng);
        rules.apply(&mut position, action, &mut ());

        let last_turn = rules.turns(&self.root) + rules.horizon();
        let mut in_tree = true;
        while rules.turns(&position) < last_turn {
            in_tree &=
                self.edge(node).visits >= VISITS_BEFORE_RATING && self.edges.len() < MAX_EDGES;
            let action = match rules.actor(&position) {
                Actor::Nobody => break,
                Actor::Chance => {
                    let action = rules.pick(&position, |total| chance_rng.below(total));
                    if in_tree {
                        node = self.outcome(node, &position, action);
                        self.path.push((node, None));
                    }
                    action
                }
                Actor::Player(seat) if in_tree => {
                    self.list_options(node, &position);
                    let (action, child) = self.select();
                    node = child;
                    self.path.push((node, Some(seat)));
                    action
                }
                Actor::Player(_) => rules.rollout_move(&position, &mut rollout_rng),
            };
            rules.apply(&mut position, action, &mut ());
        }
        self.learn(self.result(&position));
    }

    fn result(&self, position: &R::Position) -> [f32; MAX_PLAYERS] {
        if self.rules.actor(position) != Actor::Nobody {
            return self.rules.evaluate(position);
        }
        self.rules.outcome(position).returns(self.rules.bounds().players).map(|it| it as f32)
    }

    fn learn(&mut self, result: [f32; MAX_PLAYERS]) {
        self.results.add(result[self.seat.index()]);
        for &(edge, mover) in &self.path {
            let edge = &mut self.edges[edge as usize];
            edge.visits += 1;
            edge.total += mover.map_or(0.0, |seat| result[seat.index()]);
        }
    }

    fn edge(&self, edge: EdgeId) -> &Edge {
        &self.edges[edge as usize]
    }

    /// The edge for `key` under `node`, and whether it is new.
    fn child(&mut self, node: EdgeId, key: Option<R::Move>) -> (EdgeId, bool) {
        let next = self.edges.len() as EdgeId;
        let child = *self.children.entry((node, key)).or_insert(next);
        if child == next {
            self.edges.push(Edge::default());
        }
        (child, child == next)
    }

    fn outcome(&mut self, node: EdgeId, position: &R::Position, action: Action) -> EdgeId {
        let is_seen = |&mv: &R::Move| {
            self.rules
                .secret(position, mv)
                .is_none_or(|secret| secret.witnesses.contains(self.seat))
        };
        self.child(node, self.rules.decode(position, action).filter(is_seen)).0
    }

    /// Fills `options` with the moves that are legal in this deal, and rates any new ones.
    fn list_options(&mut self, node: EdgeId, position: &R::Position) {
        let (rules, first_new) = (Arc::clone(&self.rules), self.edges.len() as EdgeId);
        let mut has_new = false;
        self.options.clear();
        rules.for_each_action(position, |action, _| {
            let (edge, is_new) = self.child(node, rules.decode(position, action));
            has_new |= is_new;
            self.options.push((action, edge));
        });
        if !has_new && self.options.iter().any(|&(_, edge)| self.edge(edge).prior > 0.0) {
            return;
        }
        let mut ratings = Vec::new();
        rules.rate_moves(position, |action, rating| ratings.push((action, rating)));
        let best = ratings.iter().map(|&(_, rating)| rating).fold(f32::NEG_INFINITY, f32::max);
        for (action, rating) in ratings {
            let place = self.options.binary_search_by_key(&action, |&(action, _)| action);
            let edge = self.options[place.expect("a rated move is legal")].1;
            if edge >= first_new || self.edge(edge).prior == 0.0 {
                self.edges[edge as usize].prior = libm::expf(rating - best).max(f32::MIN_POSITIVE);
            }
        }
    }

    /// PUCT among `options`. An untried move counts as the mean of those tried.
    fn select(&mut self) -> (Action, EdgeId) {
        let (mut priors, mut visits, mut total) = (0.0, 0, 0.0);
        for &(_, edge) in &self.options {
            let edge = &mut self.edges[edge as usize];
            edge.available += 1;
            (priors, visits, total) =
                (priors + edge.prior, visits + edge.visits, total + edge.total);
        }
        let mean = total / visits.max(1) as f32;
        // Results vary far less in some games and phases than in others, so scale by their spread.
        let exploration_weight = self.exploration * self.results.deviation() / priors;
        let mut best = (f32::NEG_INFINITY, self.options[0]);
        for &option in &self.options {
            let edge = self.edge(option.1);
            let value = (edge.total + mean) / (edge.visits + 1) as f32;
            let bonus = edge.prior * (edge.available as f32).sqrt() / (edge.visits + 1) as f32;
            let score = value + exploration_weight * bonus;
            if edge.prior > 0.0 && score > best.0 {
                best = (score, option);
            }
        }
        best.1
    }
}

/// Running sums, for the spread of the results.
#[derive(Default)]
struct Moments {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Moments {
    /// Keeps the priors in play when all results are alike.
    const LEAST_DEVIATION: f32 = 0.01;

    fn add(&mut self, result: f32) {
        let result = f64::from(result);
        self.count += 1.0;
        self.sum += result;
        self.squares += result * result;
    }

    fn deviation(&self) -> f32 {
        let count = self.count.max(1.0);
        let variance = self.squares / count - (self.sum / count).powi(2);
        (variance.max(0.0).sqrt() as f32).max(Moments::LEAST_DEVIATION)
    }
}

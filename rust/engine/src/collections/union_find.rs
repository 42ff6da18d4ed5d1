//! Groups that grow together, each with a summary at its root.

/// A member of some group.
pub type Node = u16;

/// A summary that can take in another group's.
pub trait Absorb: Copy + Default {
    /// Adds `other` to this one.
    fn absorb(&mut self, other: &Self);
}

/// Union-find over at most `CAPACITY` nodes.
///
/// Paths are never compressed: most parts join a group without getting a node of their own, so
/// the trees stay shallow, and looking up a root needs no `&mut`.
#[derive(Clone, Copy)]
pub struct UnionFind<T, const CAPACITY: usize> {
    parents: [Node; CAPACITY],
    summaries: [T; CAPACITY],
    len: Node,
}

impl<T: Absorb, const CAPACITY: usize> Default for UnionFind<T, CAPACITY> {
    fn default() -> Self {
        UnionFind { parents: [0; CAPACITY], summaries: [T::default(); CAPACITY], len: 0 }
    }
}

impl<T: Absorb, const CAPACITY: usize> UnionFind<T, CAPACITY> {
    /// Starts a group with an empty summary.
    #[inline]
    pub fn add(&mut self) -> Node {
        let node = self.len;
        self.parents[usize::from(node)] = node;
        self.len += 1;
        node
    }

    /// The node that stands for the whole group of `node`.
    #[inline]
    pub fn root(&self, mut node: Node) -> Node {
        while self.parents[usize::from(node)] != node {
            node = self.parents[usize::from(node)];
        }
        node
    }

    /// The same as [`UnionFind::root`], and faster in a loop, where that one's exit is mispredicted.
    #[inline]
    pub fn root_unrolled(&self, node: Node) -> Node {
        let parent = |node: Node| self.parents[usize::from(node)];
        self.root(parent(parent(node)))
    }

    /// Joins the group of `node` to that of `root`, if there is one yet, and returns their root.
    #[inline]
    pub fn join(&mut self, root: Option<Node>, node: Node) -> Node {
        let other = self.root(node);
        let Some(root) = root.filter(|&root| root != other) else {
            return other;
        };
        let (older, newer) = (root.min(other), root.max(other));
        self.parents[usize::from(newer)] = older;
        let absorbed = self[newer];
        self[older].absorb(&absorbed);
        older
    }

    /// Every group's root, oldest first.
    pub fn roots(&self) -> impl Iterator<Item = Node> {
        (0..self.len).filter(|&node| self.parents[usize::from(node)] == node)
    }
}

/// A group's summary, by its root.
impl<T, const CAPACITY: usize> std::ops::Index<Node> for UnionFind<T, CAPACITY> {
    type Output = T;

    #[inline]
    fn index(&self, root: Node) -> &T {
        &self.summaries[usize::from(root)]
    }
}

impl<T, const CAPACITY: usize> std::ops::IndexMut<Node> for UnionFind<T, CAPACITY> {
    #[inline]
    fn index_mut(&mut self, root: Node) -> &mut T {
        &mut self.summaries[usize::from(root)]
    }
}

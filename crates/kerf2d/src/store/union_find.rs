//! Union-find: disjoint sets of small integers, with union by size.

/// The smaller set joins the larger, so no member is more than a logarithm from its root.
pub(crate) struct UnionFind {
    members: Vec<SetMember>,
}

struct SetMember {
    parent: u32,
    /// For a root, the size of its set.
    size: u32,
}

impl UnionFind {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self { members: Vec::with_capacity(capacity) }
    }

    /// Each number below `count` in a set of its own.
    pub(crate) fn singles(count: usize) -> Self {
        Self { members: (0..count as u32).map(|member| SetMember { parent: member, size: 1 }).collect() }
    }

    /// Puts the next number in a set of its own.
    pub(crate) fn add(&mut self) -> u32 {
        let member = self.members.len() as u32;
        self.members.push(SetMember { parent: member, size: 1 });
        member
    }

    pub(crate) fn is_root(&self, member: u32) -> bool {
        self.members[member as usize].parent == member
    }

    pub(crate) fn root(&self, mut member: u32) -> u32 {
        while !self.is_root(member) {
            member = self.members[member as usize].parent;
        }
        member
    }

    /// Returns the root of the union.
    pub(crate) fn unite(&mut self, a: u32, b: u32) -> u32 {
        let (a, b) = (self.root(a) as usize, self.root(b) as usize);
        let (small, large) = if self.members[a].size < self.members[b].size { (a, b) } else { (b, a) };
        if small != large {
            self.members[small].parent = large as u32;
            self.members[large].size += self.members[small].size;
        }
        large as u32
    }
}

//! Many paths that share their beginnings, as a tree of parent links.

/// How a node was reached.
#[derive(Clone, Copy)]
pub struct Link<Step> {
    /// The parent's place in the tree. For a root, its number.
    pub parent: u32,
    /// The step from the parent. A root has none.
    pub step: Option<Step>,
}

impl<Step> Link<Step> {
    pub fn root(number: u32) -> Self {
        Self { parent: number, step: None }
    }

    /// The parent's place, unless this is a root.
    pub fn parent_mut(&mut self) -> Option<&mut u32> {
        self.step.as_ref().map(|_| &mut self.parent)
    }
}

/// The links of the nodes that have children, parents first.
pub struct PathTree<Step> {
    pub links: Vec<Link<Step>>,
    /// The links that the last compaction kept.
    kept: usize,
}

impl<Step> Default for PathTree<Step> {
    fn default() -> Self {
        Self { links: Vec::new(), kept: 0 }
    }
}

impl<Step: Copy> PathTree<Step> {
    pub fn clear(&mut self) {
        self.links.clear();
        self.kept = 0;
    }

    /// A place, that of its parent, and so on up to a root.
    pub fn ancestry(&self, place: usize) -> impl Iterator<Item = usize> {
        let parent =
            |&place: &usize| self.links[place].step.map(|_| self.links[place].parent as usize);
        std::iter::successors(Some(place), parent)
    }

    /// The number of a node's root, and the steps from there.
    pub fn path_to(&self, mut link: Link<Step>) -> (usize, Vec<Step>) {
        let mut steps = Vec::new();
        while let Some(step) = link.step {
            steps.push(step);
            link = self.links[link.parent as usize];
        }
        steps.reverse();
        (link.parent as usize, steps)
    }

    /// Whether so much was added that compacting costs little for each link.
    pub fn is_worth_compacting(&self) -> bool {
        self.links.len() > 2048 + 16 * self.kept
    }

    /// Keeps only the places in `tips` and their ancestors, and renumbers the tips. Returns the
    /// old places of the links that are left, in order.
    pub fn compact(&mut self, tips: Vec<&mut u32>) -> Vec<usize> {
        const UNNEEDED: u32 = u32::MAX;
        let (mut new_places, mut needed) = (vec![UNNEEDED; self.links.len()], Vec::new());
        for tip in &tips {
            let is_new = |&place: &usize| std::mem::replace(&mut new_places[place], 0) == UNNEEDED;
            needed.extend(self.ancestry(**tip as usize).take_while(is_new));
        }
        needed.sort_unstable();
        for (new, &old) in needed.iter().enumerate() {
            (new_places[old], self.links[new]) = (new as u32, self.links[old]);
        }
        self.kept = needed.len();
        self.links.truncate(self.kept);
        for place in self.links.iter_mut().filter_map(Link::parent_mut).chain(tips) {
            *place = new_places[*place as usize];
        }
        needed
    }
}

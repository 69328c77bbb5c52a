//! Symmetry reduction: finding a mirror symmetry of a board and its goal.
//!
//! The start plays no part: a position and its mirror image are equally far from the goal whenever
//! the mirror maps places to places, targets to targets, and each group to one with as many pieces.

use slidewise_core::{Cell, CompactSort, Size};

use super::layout::{Group, Kind, Layout, Place};

#[derive(Clone, Copy)]
enum Flip {
    LeftRight,
    UpDown,
}

impl Flip {
    /// The top left corner of the image of a rectangle, inside a larger one.
    fn apply(self, corner: Cell, (rows, cols): (usize, usize), within: (usize, usize)) -> Cell {
        match self {
            Self::LeftRight => Cell::new(corner.row, within.1 - cols - corner.col),
            Self::UpDown => Cell::new(within.0 - rows - corner.row, corner.col),
        }
    }

    fn shape(self, kind: &Kind) -> Vec<Cell> {
        let flip = |&cell: &Cell| self.apply(cell, (1, 1), kind.extent);
        let mut shape: Vec<_> = kind.shape.iter().map(flip).collect();
        shape.compact_sort();
        shape
    }

    /// The anchor of the image of a piece of `kind`, given that the image is of kind `image`.
    fn anchor(self, size: Size, anchor: usize, kind: &Kind, image: &Kind) -> usize {
        let anchor = size.cell(anchor);
        let corner = Cell::new(anchor.row, anchor.col - kind.shape[0].col);
        size.index(self.apply(corner, kind.extent, (size.rows(), size.cols()))) + image.shape[0].col
    }
}

impl Layout {
    /// The same layout, in which mirror images share a key if board and goal allow that.
    pub(crate) fn folding_mirrors(self) -> Self {
        Self { mirror: find(&self), ..self }
    }
}

/// The image of every place in a mirror that changes nothing about the puzzle, if there is one.
fn find(layout: &Layout) -> Option<Vec<Place>> {
    [Flip::LeftRight, Flip::UpDown].into_iter().find_map(|flip| {
        let mut images = Vec::with_capacity(layout.places.len());
        for group in &layout.groups {
            let shape = flip.shape(&layout.kinds[group.kind]);
            let mut kinds = layout.kinds.iter().filter(|kind| kind.shape == shape);
            images.extend(kinds.find_map(|kind| group_image(layout, flip, group, kind))?);
        }
        let image = |place: Place| images[place as usize];
        let undoes_itself = layout.all_places().all(|place| image(image(place)) == place);
        let moves_something = layout.all_places().any(|place| image(place) != place);
        (undoes_itself && moves_something).then_some(images)
    })
}

/// The images of a group's places, if they make up a matching group of the kind `image_kind`.
fn group_image(
    layout: &Layout,
    flip: Flip,
    group: &Group,
    image_kind: &Kind,
) -> Option<Vec<Place>> {
    let (size, kind) = (layout.puzzle.size(), &layout.kinds[group.kind]);
    let image = |place| {
        image_kind.place(flip.anchor(size, layout.info(place).anchor as usize, kind, image_kind))
    };
    let other = &layout.groups[layout.info(image(group.places.start)?).group as usize];
    let counts = |group: &Group| (group.pieces, group.places.len(), group.targets.len());
    let is_target = |place: Place| other.targets.binary_search(&place).is_ok();
    if counts(group) != counts(other)
        || !group.targets.iter().all(|&target| image(target).is_some_and(is_target))
    {
        return None;
    }
    // Neighbours have neighbouring images, so the images all lie in the one group.
    group.places.clone().map(image).collect()
}

//! The cheapest way to give each goal cell a tile of its own, by the Hungarian method.

/// With more like tiles than this, the method would cost more than a search gains by it.
pub(super) const MOST_TILES: usize = 24;
const N: usize = MOST_TILES + 1;

/// The least sum of distances when each target gets a different tile. There are at least as many
/// tiles as targets, and at most [`MOST_TILES`].
///
/// It adds one target at a time along a shortest augmenting path. Targets and tiles count from 1,
/// so that tile 0 can stand for the start of the path.
pub(super) fn assignment(
    targets: &[u16],
    tiles: &[u16],
    distance: impl Fn(u16, u16) -> u16,
) -> u32 {
    match *targets {
        [] => return 0,
        [only] => return tiles.iter().map(|&tile| distance(only, tile)).min().unwrap_or(0).into(),
        _ => {}
    }
    let (mut target_price, mut tile_price) = ([0; N], [0; N]);
    let (mut owner, mut previous) = ([0; N], [0; N]);
    for target in 1..=targets.len() {
        let (mut slack, mut is_reached, mut tile) = ([i32::MAX; N], [false; N], 0);
        owner[0] = target;
        while owner[tile] != 0 {
            is_reached[tile] = true;
            let (from, mut least, mut next) = (owner[tile], i32::MAX, 0);
            for other in (1..=tiles.len()).filter(|&other| !is_reached[other]) {
                let cost = i32::from(distance(targets[from - 1], tiles[other - 1]));
                let reduced = cost - target_price[from] - tile_price[other];
                if reduced < slack[other] {
                    (slack[other], previous[other]) = (reduced, tile);
                }
                if slack[other] < least {
                    (least, next) = (slack[other], other);
                }
            }
            for other in 0..=tiles.len() {
                if is_reached[other] {
                    target_price[owner[other]] += least;
                    tile_price[other] -= least;
                } else {
                    slack[other] -= least;
                }
            }
            tile = next;
        }
        while tile != 0 {
            owner[tile] = owner[previous[tile]];
            tile = previous[tile];
        }
    }
    -tile_price[0] as u32
}

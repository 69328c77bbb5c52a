//! Solvability on graphs, against a plain breadth-first search.

use std::collections::{BTreeSet, HashMap};

use slidewise_core::{GraphObstacle, GraphPuzzle, Puzzle, Random, Shape, Solvability};

type Edges = Vec<(usize, usize)>;

fn puzzle(edges: &Edges, board: &[String], goal: &[String]) -> GraphPuzzle {
    let edges = edges.iter().map(|(a, b)| (a.to_string(), b.to_string())).collect();
    GraphPuzzle::new(Shape::Edges(edges), &[board.to_vec()], &[goal.to_vec()]).unwrap()
}

/// Every arrangement of up to seven cells that can be reached, found from the edges alone.
fn reachable(edges: &Edges, start: &[u8]) -> Vec<Vec<u8>> {
    let start_code = start.iter().rev().fold(0, |code, &tile| code << 3 | usize::from(tile));
    let (mut seen, mut codes, mut next) = (vec![0_u64; 1 << 15], vec![start_code], 0);
    seen[start_code / 64] |= 1 << (start_code % 64);
    let tile = |code: usize, cell: usize| code >> (3 * cell) & 7;
    while let Some(&code) = codes.get(next) {
        for &(a, b) in edges.iter().filter(|&&(a, b)| tile(code, a) == 0 || tile(code, b) == 0) {
            let mover = tile(code, a) | tile(code, b);
            let moved = code ^ mover << (3 * a) ^ mover << (3 * b);
            if seen[moved / 64] >> (moved % 64) & 1 == 0 {
                seen[moved / 64] |= 1 << (moved % 64);
                codes.push(moved);
            }
        }
        next += 1;
    }
    codes
        .iter()
        .map(|&code| (0..start.len()).map(|cell| tile(code, cell) as u8).collect())
        .collect()
}

fn permutations(count: usize) -> Vec<Vec<u8>> {
    (0..count).fold(vec![Vec::new()], |shorter, item| {
        let insert = |rest: &Vec<u8>, at| [&rest[..at], &[item as u8], &rest[at..]].concat();
        shorter.iter().flat_map(|rest| (0..=item).map(move |at| insert(rest, at))).collect()
    })
}

/// One graph of each isomorphism class on `count` cells, connected or not.
fn all_graphs(count: usize) -> Vec<Edges> {
    if count == 1 {
        return vec![Vec::new()];
    }
    // The least code of a graph among the numberings that sort its cells by degree.
    let (orders, mut within_degrees) = (permutations(count), HashMap::new());
    let mut canonical = |edges: &Edges| {
        let degree = |cell| edges.iter().filter(|&&(a, b)| a == cell || b == cell).count();
        let mut cells: Vec<_> = (0..count).map(|cell| (degree(cell), cell)).collect();
        cells.sort_unstable();
        let (degrees, cells): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
        let keeps =
            |order: &&Vec<u8>| (0..count).all(|i| degrees[usize::from(order[i])] == degrees[i]);
        let orders: &Vec<_> = within_degrees
            .entry(degrees.clone())
            .or_insert_with(|| orders.iter().filter(keeps).collect());
        let rank = |cell| cells.iter().position(|&other| other == cell).unwrap();
        let ranked: Edges = edges.iter().map(|&(a, b)| (rank(a), rank(b))).collect();
        let bit = |a: u8, b: u8| 1_u64 << (8 * a.min(b) + a.max(b));
        orders
            .iter()
            .map(|order| ranked.iter().map(|&(a, b)| bit(order[a], order[b])).sum::<u64>())
            .min()
    };
    let (mut seen, mut graphs) = (BTreeSet::new(), Vec::new());
    for smaller in all_graphs(count - 1) {
        for joined in 0..1 << (count - 1) {
            let added =
                (0..count - 1).filter(|cell| joined >> cell & 1 == 1).map(|cell| (cell, count - 1));
            let edges: Edges = smaller.iter().copied().chain(added).collect();
            graphs.extend(seen.insert(canonical(&edges)).then_some(edges));
        }
    }
    graphs
}

/// A list of edges cannot name a cell that has none.
fn uses_every_cell(edges: &Edges, count: usize) -> bool {
    (0..count).all(|cell| edges.iter().any(|&(a, b)| a == cell || b == cell))
}

#[test]
fn wilsons_theorem_agrees_with_bfs_on_every_graph_of_up_to_seven_cells() {
    let (mut random, mut exceptional) = (Random::new(1), 0);
    for (count, known) in [(2, 2), (3, 4), (4, 11), (5, 34), (6, 156), (7, 1044)] {
        let (graphs, orders) = (all_graphs(count), permutations(count));
        assert_eq!(graphs.len(), known);
        for edges in graphs.iter().filter(|edges| uses_every_cell(edges, count)) {
            let words: Vec<_> = (0..count).map(|tile| tile.to_string()).collect();
            let solved = puzzle(edges, &words, &words);
            let (reached, mut obstacles) = (reachable(edges, solved.tiles()), BTreeSet::new());
            // Every position of the smaller or sparser graphs, and a sample of the others.
            let is_sampled = count == 7 || count == 6 && edges.len() > 7;
            for tiles in orders.iter().filter(|_| !is_sampled || random.below(orders.len()) < 30) {
                let verdict = solved.with_tiles(tiles.clone()).unwrap().solvability();
                assert_ne!(verdict, Solvability::Undecided);
                assert_eq!(
                    verdict == Solvability::Solvable,
                    reached.contains(tiles),
                    "{edges:?} {tiles:?}"
                );
                if let Solvability::Unsolvable(obstacle) = verdict {
                    obstacles.insert(obstacle);
                }
            }
            if obstacles.contains(&GraphObstacle::Exceptional) {
                assert_eq!(reached.len(), 5040 / 6);
                exceptional += 1;
            }
        }
    }
    assert_eq!(exceptional, 1);
}

#[test]
fn proofs_hold_with_like_tiles_several_blanks_and_open_cells() {
    let (mut random, mut verdicts) = (Random::new(2), [0; 3]);
    let sparse = |count| {
        all_graphs(count)
            .into_iter()
            .filter(move |edges| uses_every_cell(edges, count) && edges.len() <= count + 2)
            .map(move |edges| (count, edges))
    };
    for (count, edges) in (3..=7).flat_map(sparse) {
        for _ in 0..30 {
            let mut board: Vec<_> = (0..count).map(|tile| tile.to_string()).collect();
            for _ in 0..random.below(3) {
                board[1 + random.below(count - 1)] = random.below(3).to_string();
            }
            let mut goal = board.clone();
            random.shuffle(&mut goal);
            (0..random.below(4)).for_each(|_| goal[random.below(count)] = "*".into());
            random.shuffle(&mut board);
            let puzzle = puzzle(&edges, &board, &goal);
            let meets = |tiles: &Vec<u8>| {
                tiles.iter().zip(puzzle.goal()).all(|(&t, g)| g.is_none_or(|g| g == t))
            };
            let can_be_solved = reachable(&edges, puzzle.tiles()).iter().any(meets);
            let (kind, is_right) = match puzzle.solvability() {
                Solvability::Solvable => (0, can_be_solved),
                Solvability::Unsolvable(_) => (1, !can_be_solved),
                _ => (2, puzzle.blanks().count() > 1),
            };
            assert!(is_right, "{puzzle}");
            verdicts[kind] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 500), "{verdicts:?}");
}

#[test]
fn parity_goes_with_like_tiles_a_second_blank_or_an_odd_cycle() {
    let parity = Solvability::Unsolvable(GraphObstacle::Parity);
    for (text, expected) in [
        ("R A T/Y O U/P L ./# # # goal: R A T/Y O U/L P ./# # #", parity),
        (
            "R A T E/Y O U R/M I N D/P A L . goal: R A T E/Y O U R/M I N D/P L A .",
            Solvability::Solvable,
        ),
        ("2 1 3/4 5 6/7 0 0 goal: 1 2 3/4 5 6/7 0 0", Solvability::Solvable),
        ("2 1 3/4 5 6/7 8 0 goal: 1 2 3/4 5 6/7 * 0", parity),
        ("shape: torus; 2 1 3/4 5 6/7 8 0", Solvability::Solvable),
        ("shape: torus; 2 1 3 4/5 6 7 0", parity),
    ] {
        let text =
            if text.starts_with('R') { format!("shape: rectangle; {text}") } else { text.into() };
        let puzzle: Puzzle = text.parse().unwrap();
        assert_eq!(puzzle.as_graph().unwrap().solvability(), expected, "{text}");
    }
}

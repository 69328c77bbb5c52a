//! Many puzzles in one input.

use std::io::{self, BufReader, Read};

use slidewise_core::{PuzzleReader, Random, ReadErrorKind, ReadOptions, Solvability};

use crate::support::{assert_reads, brief, read_all, refusal, shuffled, size};

const A: &str = "1 2 3/4 5 0/6 7 8";
const B: &str = "8 6 7/2 5 4/3 0 1";

#[test]
fn boards_are_told_apart() {
    for text in [
        "2\n1 2 3\n4 5 0\n6 7 8\n8 6 7\n2 5 4\n3 0 1",
        "2\n3\n1 2 3\n4 5 0\n6 7 8\n3\n8 6 7\n2 5 4\n3 0 1\n0",
        "Case 1:\n1 2 3\n4 5 0\n6 7 8\n\nCase 2:\n8 6 7\n2 5 4\n3 0 1",
        "2\n1 2 3 4 5 x 6 7 8\n8 6 7 2 5 4 3 x 1",
        "[[[1,2,3],[4,5,0],[6,7,8]], [[8,6,7],[2,5,4],[3,0,1]]]",
        "[[1,2,3,4,5,0,6,7,8], [8,6,7,2,5,4,3,0,1]]",
        "[\"123450678\", \"867254301\"]",
        "123\n450\n678\n867\n254\n301",
        ",0,1,2,3,4,5,6,7,8\n0,1,2,3,4,5,0,6,7,8\n1,8,6,7,2,5,4,3,0,1",
        "solved = [1,2,3,4,5,0,6,7,8]\nfinal = [8,6,7,2,5,4,3,0,1]",
        "Input: [[1,2,3],[4,5,0],[6,7,8]]\nOutput: -1\nInput: [[8,6,7],[2,5,4],[3,0,1]]\nOutput: 31",
        // The first line alone could also be a board before a length.
        "8 1 2 3 4 5 0 6 7 8\n9 8 6 7 2 5 4 3 0 1",
    ] {
        assert_reads(text, &[A, B]);
    }
    assert_reads("1 2 3\n4 5 0\n\n8 6 7\n2 5 4\n3 0 1", &["1 2 3/4 5 0", B]);
    assert_reads("3 2\n0 1\n2 3\n4 5\n3 2\n1 0\n3 2\n4 5", &["0 1/2 3/4 5", "1 0/3 2/4 5"]);
    assert!(refusal("1 2/3 0\n1 2/0 3", &ReadOptions::new()).cause().contains("a second"));
}

#[test]
fn a_budget_of_moves_may_stand_above_the_count() {
    let boards = "3,2,41=053\n3,3,123450678\n";
    let plain = read_all(boards, &ReadOptions::new());
    assert_eq!((plain.len(), &*plain[1]), (2, A));
    for head in ["700 81 72 9\n2\n", "70,81,72,90\n2,,,\n", "Quiz\n70\t81\t72\t90\r\n\r\n2\r\n"] {
        let text = format!("{head}{boards}");
        assert_eq!(read_all(&text, &ReadOptions::new()), plain, "{head}");
        let first = PuzzleReader::new(text.as_bytes(), ReadOptions::new()).next().unwrap().unwrap();
        assert!(first.notes.iter().any(|note| note.contains("budget of moves")), "{head}");
    }
    let miscounted = read_all(format!("70 81 72 90\n7\n{boards}"), &ReadOptions::new());
    assert_eq!(
        miscounted[2],
        "line 2, column 1: `7` is no size, and no count of the 2 puzzles below"
    );
    // Four numbers that are a board stay one.
    assert_eq!(read_all(format!("1 2 3 0\n3\n{boards}"), &ReadOptions::new())[0], "1 2/3 0");
}

#[test]
#[ignore = "needs ../shared/reference"]
fn the_devquiz_file_is_read_as_it_is() {
    let path =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/reference/walls/devquiz-2011.txt");
    let text = std::fs::read_to_string(path).unwrap();
    let entries = PuzzleReader::new(text.as_bytes(), ReadOptions::new());
    let puzzles = Vec::from_iter(entries.map(|entry| entry.unwrap().puzzle));
    assert_eq!(puzzles.len(), 5000);
    for (puzzle, line) in puzzles.iter().zip(text.lines().skip(2)) {
        let size = puzzle.size();
        let open = puzzle.as_graph().map_or(size.area(), |graph| graph.tiles().len());
        assert!(line.starts_with(&format!("{},{},", size.cols(), size.rows())), "{line}");
        assert_eq!(size.area() - open, line.matches('=').count(), "{line}");
        assert!(puzzle.as_tiles().is_none_or(|tiles| tiles.is_solvable()), "{line}");
        let solvability = puzzle.as_graph().map(|graph| graph.solvability());
        assert!(!matches!(solvability, Some(Solvability::Unsolvable(_))), "{line}");
    }
}

#[test]
fn a_first_row_that_is_a_board_by_itself_stays_a_row() {
    for side in [4, 9, 16] {
        let row =
            |row: usize| (0..side).map(|col| (row * side + col).to_string()).collect::<Vec<_>>();
        let rows: Vec<String> = (0..side).map(|index| row(index).join(" ")).collect();
        assert_reads(&rows.join("\n"), &[&rows.join("/")]);
        assert_reads(&rows.join("\n\n"), &[&rows.join("/")]);
    }
}

#[test]
fn a_faulty_board_is_reported_in_its_place() {
    let twice =
        |line, column| format!("line {line}, column {column}: 5 appears twice; 6 is missing");
    assert_reads("1 2 3\n4 5 0\n5 7 8\n8 6 7\n2 5 4\n3 0 1", &[&twice(3, 1), B]);
    assert_reads("1 2 3 4 5 0 5 7 8\n8 6 7 2 5 4 3 0 1", &[&twice(1, 13), B]);
    assert_reads(
        &format!("{A}\nno board\n{B}"),
        &[A, "line 2, column 1: `no board` is not a puzzle", B],
    );
    assert_reads(
        "[[1,2],[3,0]\n[[1,2],[0,3]]",
        &["line 1, column 11: a bracket is not closed", "1 2/0 3"],
    );
    assert_reads(
        "1 2 3\n4 5 0\n\n1 2 3\n4 0\n\n1 2 3\n4 0 5",
        &["1 2 3/4 5 0", "line 5, column 1: row 2 has 2 cells, but row 1 has 3", "1 2 3/4 0 5"],
    );
}

/// An input that has nothing more to give yet.
struct Stalled;

impl Read for Stalled {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waited for more input")
    }
}

#[test]
fn a_complete_puzzle_is_not_held_back() {
    let none = ReadOptions::new;
    for (text, options, count) in [
        ("1 2/0 3\n", none(), 1),
        ("[[1,2],[0,3]]\r", none(), 1),
        ("412503\n", none(), 1),
        ("123/456/780\n", none(), 1),
        ("1A9BF0C00\n", none(), 1),
        ("oooooooooooooAAooooooooooooooooooooo\n", none(), 1),
        ("{\"board\": [[1,0]]}\n", none(), 1),
        ("1 2 3 4 5 6 7 0 8\n", none().rows(3).cols(3), 1),
        ("1 2 3 4 5 6 7 0 8\n1 2 3 4 5 6 0 7 8\n1 2 3 4 0 6 5 7 8\n", none(), 3),
        ("1 2 3 4 5 6 7 0 8\n\n\n", none(), 1),
        ("1 2\n0 3\n\n\n", none(), 1),
        ("aAAb\naAAb\nceed\ncfgd\nh..i\n\n\n", none(), 1),
        ("A.\n..\ngoal:\n..\n.A\n\n", none(), 1),
    ] {
        let reader = PuzzleReader::new(BufReader::new(text.as_bytes().chain(Stalled)), options);
        assert_eq!(reader.take(count).flatten().count(), count, "{text}");
    }
}

#[test]
fn a_failed_read_is_reported_after_the_puzzles_before_it() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let input = BufReader::new(b"1 2/0 3\n".chain(Broken));
    let results: Vec<_> = PuzzleReader::new(input, ReadOptions::new()).collect();
    let [Ok(entry), Err(error)] = &results[..] else { panic!("{results:?}") };
    assert_eq!(brief(&entry.puzzle), "1 2/0 3");
    assert_eq!((error.kind(), error.line()), (ReadErrorKind::Unreadable, 2));
}

#[test]
fn a_long_list_reads_as_its_boards_do_one_by_one() {
    let mut random = Random::new(8);
    for (side, between, end) in
        [(3, "/", "\n"), (4, " ", "\n"), (3, "\n", "\n\n"), (5, "\n", "\n\n")]
    {
        let mut texts =
            Vec::from_iter((0..200).map(|_| {
                shuffled(size(side, side), &mut random).to_string().replace('/', between)
            }));
        texts[120] = texts[120].replace('7', "6");
        texts[150] += "\ngoal: first";
        texts[170] = texts[170].replace('0', "_");
        let text = texts.join(end);
        let read = PuzzleReader::new(text.as_bytes(), ReadOptions::new());
        let read = Vec::from_iter(read.map(|entry| Some(entry.ok()?.puzzle)));
        assert_eq!(read, Vec::from_iter(texts.iter().map(|text| text.parse().ok())));
    }
}

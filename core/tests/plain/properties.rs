//! Seeded properties of the reader.

use std::io::BufReader;

use slidewise_core::{
    Board, Goal, Notation, Puzzle, PuzzleReader, Random, ReadOptions, TilePuzzle,
};

use crate::support::{brief, pick, random_blocks, read_all, shuffled, size};

/// What opens a board, opens a row, separates cells, closes a row, separates rows and closes a
/// board; and whether the blank may be written as nothing.
const FORMS: [([&str; 6], bool); 12] = [
    (["", "", " ", "", "\n", ""], true),
    (["", "", ",", "", "\n", ""], true),
    (["", "", ";", ";", "\n", ""], true),
    (["", "", "\t", "", "\n", ""], true),
    (["", "\"", "\",\"", "\"", "\n", ""], true),
    (["+--+\n", "| ", " | ", " |", "\n+--+\n", "\n+--+"], true),
    (["", "", " ", "", "/", ""], false),
    (["", "", ",", "", ";", ""], false),
    (["[", "[", ", ", "]", ", ", "]"], false),
    (["b = (", "(", ",", ")", ",\n ", ")"], false),
    (["array([", "[", " ", "]", "\n ", "], dtype=int64)"], false),
    (["", "[", ", ", "]", "\n", ""], false),
];

const BLANKS: [&str; 11] = ["0", "x", "X", "_", "__", ".", "*", "-1", "None", "null", ""];

fn write(rows: &[Vec<u32>], form: usize, blank: &str) -> String {
    let ([open, open_row, comma, close_row, between, close], may_be_empty) = FORMS[form];
    let blank = if blank.is_empty() && !may_be_empty { "0" } else { blank };
    let cell = |&tile: &u32| {
        let text = if tile == 0 { blank.to_owned() } else { tile.to_string() };
        if comma == " " { format!("{text:>4}") } else { text }
    };
    let row = |row: &Vec<u32>| {
        [open_row, &row.iter().map(cell).collect::<Vec<_>>().join(comma), close_row].concat()
    };
    [open, &rows.iter().map(row).collect::<Vec<_>>().join(between), close].concat()
}

/// The text as some system would save it.
fn save(text: &str, random: &mut Random) -> Vec<u8> {
    let title =
        pick(&["", "", "# boards 1, 2 and 3\n", "My boards\n\n", "\n; résumé 😀\n"], random);
    let text =
        [pick(&["\n", "\u{feff}"], random), title, text, pick(&["", "\n", "\n\n\n"], random)]
            .concat();
    let text = text.replace('\n', pick(&["\n", "\r\n", "\r"], random));
    let text = text
        .replace(' ', pick(&[" ", " ", "\u{a0}"], random))
        .replace('7', pick(&["7", "７", "۷"], random));
    let marked = format!("\u{feff}{text}");
    match random.below(4) {
        0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    }
}

#[test]
fn any_batch_in_any_form_reads_back_whatever_the_buffer() {
    let mut random = Random::new(1);
    for _ in 0..4000 {
        let size = size(2 + random.below(5), 2 + random.below(5));
        let boards: Vec<Board> =
            (0..1 + random.below(3)).map(|_| shuffled(size, &mut random)).collect();
        let (form, blank) = (random.below(FORMS.len()), pick(&BLANKS, &mut random));
        let texts: Vec<String> =
            boards.iter().map(|board| write(&Vec::from(board.clone()), form, blank)).collect();
        let text = texts.join(pick(&["\n", "\n\n"], &mut random));
        let bytes = save(&text, &mut random);
        let reader = PuzzleReader::new(
            BufReader::with_capacity(1 + random.below(9), &bytes[..]),
            ReadOptions::new(),
        );
        let read: Vec<_> = reader.map(|entry| entry.map(|entry| brief(&entry.puzzle))).collect();
        assert_eq!(
            read,
            boards.iter().map(|board| Ok(board.to_string())).collect::<Vec<_>>(),
            "from:\n{text}"
        );
    }
}

#[test]
fn a_wrong_tile_costs_one_board_and_no_other() {
    let mut random = Random::new(2);
    for _ in 0..3000 {
        let side = 3 + random.below(3);
        let boards: Vec<Board> = (0..4).map(|_| shuffled(size(side, side), &mut random)).collect();
        let mut grids: Vec<Vec<Vec<u32>>> = boards.iter().cloned().map(Vec::from).collect();
        let faulty = random.below(4);
        let cell = &mut grids[faulty][random.below(side)][random.below(side)];
        *cell = pick(&[if *cell == 1 { 2 } else { 1 }, 99], &mut random);
        let (form, is_flat) = (random.below(FORMS.len()), random.below(4) == 0);
        let one = |grid: &Vec<Vec<u32>>| {
            if is_flat { write(&[grid.concat()], form % 6, "0") } else { write(grid, form, "0") }
        };
        let text =
            grids.iter().map(one).collect::<Vec<_>>().join(pick(&["\n", "\n\n"], &mut random));
        let read = read_all(&text, &ReadOptions::new());
        assert_eq!(read.len(), 4, "{read:?} from:\n{text}");
        for (index, board) in boards.iter().enumerate() {
            let is_right = if index == faulty {
                read[index].ends_with("is missing")
            } else {
                read[index] == board.to_string()
            };
            assert!(is_right, "{read:?} from:\n{text}");
        }
    }
}

#[test]
fn numbered_lists_read_back() {
    let mut random = Random::new(3);
    for round in 0..200 {
        let side = 3 + round % 2;
        let boards: Vec<String> =
            (0..30).map(|_| shuffled(size(side, side), &mut random).to_string()).collect();
        let line = |(index, board): (usize, &String)| {
            let (flat, length) = (board.replace('/', " "), 1 + random.below(30));
            [
                format!("{index} {flat}\n"),
                format!("{flat} {length}\n"),
                format!("{index} {flat} {length}\n"),
            ][round % 3]
                .clone()
        };
        let text: String = boards.iter().enumerate().map(line).collect();
        assert_eq!(read_all(&text, &ReadOptions::new()), boards, "from:\n{text}");
    }
}

#[test]
fn what_is_displayed_reads_back() {
    let mut random = Random::new(4);
    for _ in 0..2000 {
        let board = shuffled(size(1 + random.below(5), 1 + random.below(10)), &mut random);
        assert_eq!(board.to_string().parse(), Ok(board.clone()), "{board}");
        let goal = Goal::Board(shuffled(board.size(), &mut random));
        let puzzle = Puzzle::from(TilePuzzle::new(board, &goal).unwrap());
        assert_eq!(puzzle.to_string().parse().as_ref(), Ok(&puzzle), "{puzzle}");
        let puzzles = [random_blocks(&mut random), random_blocks(&mut random)];
        let text =
            puzzles.each_ref().map(ToString::to_string).join(pick(&["\n", "\n\n"], &mut random));
        let read = PuzzleReader::new(text.as_bytes(), ReadOptions::new());
        let read: Vec<_> = read.map(|entry| entry.map(|entry| entry.puzzle)).collect();
        assert_eq!(read, puzzles.map(|puzzle| Ok(Puzzle::from(puzzle))), "from:\n{text}");
    }
}

#[test]
fn any_text_gives_puzzles_or_printable_errors() {
    let parts: Vec<&str> = "0~1~2~3~4~12~ ~ ~\n~\n~\n\n~,~;~/~|~[~]~(~{\"board\":~}~\"~#~*~.~-~x~A~AA~é~goal:~axis: locked\n~:~\u{1b}~1 2 3~123450~###\n".split('~').collect();
    let mut random = Random::new(5);
    for _ in 0..20_000 {
        let text: String = (0..random.below(24)).map(|_| pick(&parts, &mut random)).collect();
        let notation = pick(&[Notation::Auto, pick(Notation::ALL, &mut random)], &mut random);
        let options = ReadOptions::new().notation(notation);
        let options = if random.below(4) == 0 { options.rows(random.below(3)) } else { options };
        for error in PuzzleReader::new(text.as_bytes(), options).filter_map(Result::err) {
            assert!(
                error.line() <= text.lines().count() && !error.cause().contains(char::is_control),
                "{text:?}"
            );
        }
    }
}

//! Nothing that happens to the table cache changes an answer.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use slidewise_core::{Goal, Metric, Moves};
use slidewise_search::{DiskStore, Engine, Options, Outcome, Tier};
use tempfile::TempDir;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::oracle::*;

fn solve(store: DiskStore) -> Outcome<Moves> {
    let (puzzle, options) = (parse("9 8 7 6 5/4 3 0 2 1"), Options::new().tables(Tier::Small));
    Engine::with_store(store).solve(&puzzle, &options).unwrap().outcome
}

fn is_whole(store: &DiskStore) -> bool {
    store.list().unwrap().iter().all(|table| store.verify(table).is_ok())
}

#[test]
fn a_damaged_table_is_found_and_built_again() {
    let directory = TempDir::new().unwrap();
    let store = DiskStore::new(directory.path());
    let answer = solve(store.clone());
    assert!(matches!(answer, Outcome::Solved(_)));
    let tables = store.list().unwrap();
    let other = fs::read(&tables[0].path).unwrap();
    type Damage<'a> = &'a dyn Fn(&mut Vec<u8>);
    let damages: [Damage; 7] = [
        &|bytes| bytes.clear(),
        &|bytes| bytes.truncate(bytes.len() - 1),
        &|bytes| bytes.push(0),
        &|bytes| bytes[16] = 9,
        &|bytes| bytes[63] = 1,
        &|bytes| *bytes.last_mut().unwrap() ^= 1,
        &|bytes| *bytes = other.clone(),
    ];
    for (table, damage) in tables[1..].iter().flat_map(|table| damages.map(|d| (table, d))) {
        #[expect(unsafe_code)]
        // SAFETY: the test changes a file only while no engine holds its table.
        let shared = unsafe { store.clone().shared() };
        for store in [store.clone(), shared] {
            let mut bytes = fs::read(&table.path).unwrap();
            damage(&mut bytes);
            fs::write(&table.path, bytes).unwrap();
            assert!(!is_whole(&store));
            assert_eq!(solve(store.clone()), answer);
            assert!(is_whole(&store));
        }
    }
}

#[test]
fn a_table_with_a_good_checksum_but_the_wrong_length_is_built_again() {
    let directory = TempDir::new().unwrap();
    let store = DiskStore::new(directory.path());
    let answer = solve(store.clone());
    for table in store.list().unwrap() {
        let mut bytes = fs::read(&table.path).unwrap()[..65].to_vec();
        let checksum = xxh3_64_with_seed(&bytes[64..], xxh3_64(table.name.as_bytes()));
        bytes[24..40].copy_from_slice([1, checksum].map(u64::to_le_bytes).as_flattened());
        fs::write(table.path, bytes).unwrap();
    }
    assert!(is_whole(&store));
    assert_eq!(solve(store), answer);
}

#[test]
fn several_builders_at_once_agree() {
    let directory = TempDir::new().unwrap();
    let store = DiskStore::new(directory.path());
    let answers = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| solve(store.clone()))).map(|t| t.join().unwrap())
    });
    assert!(answers.iter().all(|answer| *answer == answers[0]) && is_whole(&store));
}

#[test]
fn the_draft_of_a_killed_build_is_ignored_and_removed() {
    let directory = TempDir::new().unwrap();
    let store = DiskStore::new(directory.path());
    let answer = solve(store.clone());
    let table = store.list().unwrap().remove(0).path;
    let draft = table.with_extension("swtable.draft-abcdef");
    fs::write(&draft, &fs::read(&table).unwrap()[..70]).unwrap();
    fs::remove_file(&table).unwrap();
    assert_eq!(solve(store), answer);
    assert!(table.exists() && !draft.exists());
}

#[test]
fn a_cache_that_cannot_be_written_changes_nothing() {
    let directory = TempDir::new().unwrap();
    fs::write(directory.path().join("file"), "").unwrap();
    let blocked = DiskStore::new(directory.path().join("file/tables"));
    assert_eq!(solve(blocked), solve(DiskStore::new(directory.path())));
}

/// A header holds a checksum of all that follows, so this pins every byte. A table of one of these
/// names must mean the same in every release: a new layout needs a new name.
#[test]
fn stored_tables_keep_their_format() {
    let directory = TempDir::new().unwrap();
    let store = DiskStore::new(directory.path());
    let engine = Engine::with_store(store.clone());
    for (rows, cols, metric) in [(3, 3, Metric::Step), (3, 3, Metric::Line), (4, 4, Metric::Step)] {
        let options = Options::new().metric(metric).tables(Tier::Small);
        engine.build_tables(&goal(rows, cols, &Goal::Last), &options).unwrap().unwrap();
    }
    let describe = |path: &Path| {
        let bytes = fs::read(path).unwrap();
        assert_eq!((&bytes[..16], &bytes[40..64]), (&b"slidewise table\n"[..], &[0; 24][..]));
        let [version, len, checksum] =
            [2, 3, 4].map(|n| u64::from_le_bytes(bytes.as_chunks().0[n]));
        format!("version {version}, {len} bytes, checksum {checksum:016x}")
    };
    let mut listing = String::new();
    for table in store.list().unwrap() {
        writeln!(listing, "{}: {}", table.name, describe(&table.path)).unwrap();
    }
    insta::assert_snapshot!(listing);
}

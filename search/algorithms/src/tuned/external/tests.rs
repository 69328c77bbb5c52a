//! The search on random graphs with odd cycles, against a plain queue.

use std::collections::{BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use rand_core::RngCore;
use rand_pcg::Pcg64;

use super::environment::{Communicator, Environment, SingleProcess};
use super::expand::expand;
use super::graph::{Children, Graph};
use super::search::{Mode, Query, Verdict, search};
use super::survey::{Root, survey};
use crate::contracts::limits::Limits;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::contracts::space::Cost;
use crate::storage::sorted::error::{Failure, ScratchError};
use crate::storage::sorted::folder::Folder;
use crate::storage::sorted::memory::InMemory;
use crate::storage::sorted::run::{Store, Writer};
use crate::storage::sorted::scratch::Scratch;
use crate::storage::sorted::word::{Storable, Wide, Word};

type Ending<W> = Result<Verdict<W>, Failure>;
type Census = (u64, Vec<u64>, Vec<usize>);

/// Its start is node 0, and its goals are the last three. A word is a node's number and random bytes.
struct Maze<W> {
    words: Vec<W>,
    edges: Vec<Vec<usize>>,
    distances: Vec<Option<Cost>>,
    is_guided: bool,
}

impl<W: Word> Maze<W> {
    /// Edges join nodes that are at most `reach` apart, which makes for many layers.
    fn new(nodes: usize, edges: usize, reach: usize, random: &mut Random) -> Self {
        let word = |node: usize| {
            let mut bytes = [0; 32];
            bytes[..random.below(33)].fill_with(|| random.below(256) as u8);
            bytes[..3].copy_from_slice(&node.to_le_bytes()[..3]);
            W::read(&bytes)
        };
        let (words, mut lists) = ((0..nodes).map(word).collect(), vec![Vec::new(); nodes]);
        for _ in 0..edges {
            let one = random.below(nodes);
            let other = (one + random.below(reach)).min(nodes - 1);
            lists[one].push(other);
            lists[other].push(one);
        }
        let (mut distances, mut queue) = (vec![None; nodes], VecDeque::from_iter(nodes - 3..nodes));
        distances[nodes - 3..].fill(Some(0));
        while let Some(node) = queue.pop_front() {
            for &next in &lists[node] {
                if distances[next].is_none() {
                    distances[next] = distances[node].map(|distance| distance + 1);
                    queue.push_back(next);
                }
            }
        }
        Self { words, edges: lists, distances, is_guided: false }
    }

    fn large() -> Self {
        Self::new(60_000, 400_000, 5000, &mut Random::new(1))
    }

    fn node(word: W) -> usize {
        let mut bytes = [0; 32];
        word.write(&mut bytes);
        u32::from_le_bytes([bytes[0], bytes[1], bytes[2], 0]) as usize
    }

    fn search(&self, both_ends: bool, env: Environment) -> Ending<W> {
        let mut goals = self.words[self.words.len() - 3..].to_vec();
        goals.sort();
        let blind = if both_ends { Mode::BothEnds(&goals) } else { Mode::Blind };
        let mode = if self.is_guided { Mode::Estimates } else { blind };
        search(&Query { graph: self, start: self.words[0], mode, most_states: u64::MAX }, env)
    }

    fn in_memory(&self, both_ends: bool, limits: &Limits, comm: &dyn Communicator) -> Ending<W> {
        let monitor = &Monitor::new(limits);
        self.search(both_ends, Environment { store: &InMemory(monitor), comm, monitor })
    }

    fn on_disk(&self, scratch: &Scratch, monitor: &Monitor, comm: &dyn Communicator) -> Ending<W> {
        let store = &Folder::open(scratch, &comm.rank().0.to_string(), monitor)?;
        self.search(false, Environment { store, comm, monitor })
    }

    /// The number of states, their histogram, and the farthest nodes.
    fn survey(&self, store: &dyn Store, monitor: &Monitor) -> Result<Census, Failure> {
        let (env, mut farthest) =
            (Environment { store, comm: &SingleProcess, monitor }, Vec::new());
        let widths = survey(self, Root::Start(self.words[0]), env, &mut |words| {
            farthest.extend(words.iter().copied().map(Self::node));
            Ok(())
        })?;
        farthest.sort();
        Ok((widths.states(), widths.from_goals, farthest))
    }

    /// The same, from the distances that the queue found.
    fn census(&self) -> Census {
        let (mut reached, mut waiting) = (BTreeSet::from([0]), vec![0]);
        while let Some(node) = waiting.pop() {
            waiting.extend(self.edges[node].iter().filter(|&&next| reached.insert(next)));
        }
        let at = |moves| reached.iter().copied().filter(move |&n| self.distances[n] == Some(moves));
        let layers: Vec<Vec<_>> =
            (0..).map(|moves| at(moves).collect()).take_while(|l: &Vec<_>| !l.is_empty()).collect();
        let histogram = layers.iter().map(|layer| layer.len() as u64).collect();
        (reached.len() as u64, histogram, layers.last().cloned().unwrap_or_default())
    }

    #[track_caller]
    fn check(&self, ending: Ending<W>) -> Vec<usize> {
        let path: Vec<_> = match ending {
            Ok(Verdict::Path(words)) => words.into_iter().map(Self::node).collect(),
            Ok(Verdict::Unsolvable) => Vec::new(),
            other => panic!("no answer: {:?}", other.err()),
        };
        assert_eq!(path.len(), self.distances[0].map_or(0, |moves| moves as usize + 1));
        assert!(path.array_windows().all(|[from, to]| self.edges[*from].contains(to)));
        assert!(path.is_empty() || path[0] == 0 && self.distances[path[path.len() - 1]] == Some(0));
        path
    }
}

impl<W: Word> Graph<W> for Maze<W> {
    fn expand(&self, parents: &[W], children: &mut Children<W>) -> Result<(), Failure> {
        for &parent in parents {
            for child in self.edges[Self::node(parent)].iter().map(|&node| self.words[node]) {
                let rise = self.estimate(child) + 1 - self.estimate(parent);
                children[rise as usize].try_push(child)?;
            }
        }
        Ok(())
    }

    fn estimate(&self, word: W) -> Cost {
        self.distances[Self::node(word)].filter(|_| self.is_guided).map_or(0, |moves| moves / 3)
    }

    fn first_goal(&self, words: &[W]) -> Option<W> {
        words.iter().copied().find(|&word| Self::node(word) + 3 >= self.words.len())
    }
}

/// A thread that stands for a process.
struct Member(usize, Vec<Sender<Vec<u8>>>, Mutex<Vec<Receiver<Vec<u8>>>>);

impl Communicator for Member {
    fn rank(&self) -> (usize, usize) {
        (self.0, self.1.len())
    }

    fn exchange(&self, messages: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>, Failure> {
        self.1.iter().zip(messages).for_each(|(to, message)| drop(to.send(message)));
        let has_left = |_| StopReason::Cancelled.into();
        self.2.lock().unwrap().iter().map(|from| from.recv().map_err(has_left)).collect()
    }
}

fn on_ranks<R: Send>(ranks: usize, work: impl Fn(&dyn Communicator) -> R + Sync) -> Vec<R> {
    let mut comm: Vec<_> = (0..ranks).map(|rank| Member(rank, vec![], Mutex::default())).collect();
    for (from, to) in (0..ranks * ranks).map(|pair| (pair / ranks, pair % ranks)) {
        let (sender, receiver) = channel();
        comm[from].1.push(sender);
        comm[to].2.get_mut().unwrap().push(receiver);
    }
    std::thread::scope(|scope| {
        let work = &work;
        let threads = Vec::from_iter(comm.into_iter().map(|own| scope.spawn(move || work(&own))));
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

fn files(directory: &Path) -> Vec<PathBuf> {
    fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn agrees_with_a_queue<W: Word>() {
    let (mut random, mut unsolvable) = (Random::new(W::BYTES as u64), 0);
    for _ in 0..60 {
        let mut maze = Maze::<W>::new(600, 900 + random.below(1500), 12, &mut random);
        let monitor = &Monitor::new(&Limits::new());
        assert_eq!(maze.survey(&InMemory(monitor), monitor), Ok(maze.census()));
        for (is_guided, both_ends) in [(false, false), (false, true), (true, false)] {
            maze.is_guided = is_guided;
            maze.check(maze.in_memory(both_ends, &Limits::new(), &SingleProcess));
        }
        unsolvable += usize::from(maze.distances[0].is_none());
    }
    assert!((3..40).contains(&unsolvable), "{unsolvable} are unsolvable");
}

#[test]
fn every_kind_of_search_agrees_with_a_queue_at_every_width() {
    agrees_with_a_queue::<u64>();
    agrees_with_a_queue::<u128>();
    agrees_with_a_queue::<Wide>();
}

#[test]
fn threads_ranks_memory_and_the_store_do_not_change_the_path() {
    let mut maze = Maze::<u64>::new(16_000, 90_000, 4000, &mut Random::new(3));
    let directory = tempfile::tempdir().unwrap();
    let scratch = Scratch::open(&directory, None).unwrap();
    for (is_guided, both_ends) in [(false, false), (false, true), (true, false)] {
        maze.is_guided = is_guided;
        let solve = |threads, comm: &dyn Communicator| {
            maze.check(maze.in_memory(both_ends, &Limits::new().threads(threads), comm))
        };
        let mut paths = on_ranks(3, |comm| solve(2, comm));
        paths.push(solve(4, &SingleProcess));
        // So little memory takes several rounds to expand a layer, and several passes to merge it.
        for ranks in (1..=2).filter(|_| !both_ends) {
            let monitor = || Monitor::new(&Limits::new().memory(600_000));
            paths.extend(on_ranks(ranks, |comm| {
                maze.check(maze.on_disk(&scratch, &monitor(), comm))
            }));
        }
        let expected = solve(1, &SingleProcess);
        assert!(paths.iter().all(|path| *path == expected));
    }
    assert!(files(directory.path()).is_empty());
}

#[test]
fn a_search_that_is_stopped_again_and_again_ends_as_if_unbroken() {
    let (mut maze, directory) = (Maze::<u64>::large(), tempfile::tempdir().unwrap());
    let scratch = Scratch::open(&directory, None).unwrap();
    for (is_guided, ranks) in [(false, 1), (true, 1), (false, 2), (true, 3)] {
        maze.is_guided = is_guided;
        let expected = maze.check(maze.in_memory(false, &Limits::new(), &SingleProcess));
        let runs = (1..30).find(|_| {
            let attempt = |comm: &dyn Communicator| {
                let monitor = Monitor::new(&Limits::new().nodes(20_000));
                let ending = maze.on_disk(&scratch, &monitor, comm);
                assert!(Some(monitor.lower_bound()) <= maze.distances[0]);
                ending
            };
            match on_ranks(ranks, attempt).remove(0) {
                Err(Failure::Stopped(_)) => false,
                ending => maze.check(ending) == expected || panic!("another path"),
            }
        });
        assert!(runs > Some(1) && files(directory.path()).is_empty(), "{runs:?} runs");
    }
}

#[test]
fn a_survey_that_is_stopped_again_and_again_ends_as_if_unbroken() {
    let (maze, directory) = (Maze::<u64>::large(), tempfile::tempdir().unwrap());
    let scratch = Scratch::open(&directory, None).unwrap();
    let attempt = |limits| {
        let monitor = &Monitor::new(&limits);
        maze.survey(&Folder::open(&scratch, "0", monitor)?, monitor)
    };
    let limited = (1..30).map(|run| (run, attempt(Limits::new().nodes(20_000).memory(600_000))));
    let (runs, ending) = limited.into_iter().find(|(_, ending)| ending.is_ok()).unwrap();
    assert!(runs > 4 && ending == Ok(maze.census()), "{runs} runs");
    assert_eq!(attempt(Limits::new().threads(4)), ending);
    assert!(files(directory.path()).is_empty());
}

/// A graph without edges, in which an expansion waits until a second one has begun.
#[derive(Default)]
struct Meeting(Mutex<usize>, Condvar);

impl Graph<u64> for Meeting {
    fn expand(&self, _: &[u64], _: &mut Children<u64>) -> Result<(), Failure> {
        let mut begun = self.0.lock().unwrap();
        *begun += 1;
        self.1.notify_all();
        let waited = self.1.wait_timeout_while(begun, Duration::from_secs(60), |begun| *begun < 2);
        if waited.unwrap().1.timed_out() { Err(StopReason::Time.into()) } else { Ok(()) }
    }

    fn estimate(&self, _: u64) -> Cost {
        0
    }

    fn first_goal(&self, _: &[u64]) -> Option<u64> {
        None
    }
}

#[test]
fn threads_expand_a_layer_side_by_side() {
    let monitor = &Monitor::new(&Limits::new().threads(2));
    let env = Environment { store: &InMemory(monitor), comm: &SingleProcess, monitor };
    let mut writer = Writer::new(env.store);
    writer.append(&Vec::from_iter(0..50_000_u64)).unwrap();
    let successors = expand(&Meeting::default(), writer.finish().unwrap().as_slice(), env);
    assert_eq!(successors.map(|successors| successors.expanded), Ok(50_000));
}

#[test]
fn a_full_disk_leaves_a_checkpoint_within_the_limit() {
    let (maze, directory) = (Maze::<u64>::large(), tempfile::tempdir().unwrap());
    let solve = |limit| {
        let (scratch, monitor) = (Scratch::open(&directory, limit), Monitor::new(&Limits::new()));
        (
            maze.on_disk(&scratch.unwrap(), &monitor, &SingleProcess),
            monitor.lower_bound(),
            monitor.expanded(),
        )
    };
    let (unbroken, _, all_work) = solve(None);
    let (ending, bound, _) = solve(Some(150_000));
    assert_eq!((ending, bound > 4), (Err(StopReason::Disk.into()), true));
    let sizes = files(&directory.path().join("0")).into_iter().map(|f| f.metadata().unwrap().len());
    assert!(sizes.sum::<u64>() < 150_000);
    let (ending, same_bound, _) = solve(Some(0));
    assert_eq!((ending, same_bound), (Err(StopReason::Disk.into()), bound));
    let (resumed, _, work) = solve(None);
    assert!(resumed == unbroken && work < all_work);
}

#[test]
fn damage_is_named_and_other_files_are_left_alone() {
    let (maze, directory) = (Maze::<u64>::large(), tempfile::tempdir().unwrap());
    let (scratch, folder) = (Scratch::open(&directory, None).unwrap(), directory.path().join("0"));
    let solve =
        |nodes| maze.on_disk(&scratch, &Monitor::new(&Limits::new().nodes(nodes)), &SingleProcess);
    assert_eq!(solve(20_000), Err(StopReason::Nodes.into()));
    let number = |file: &PathBuf| file.file_stem()?.to_str()?.parse::<u64>().ok();
    let last = |kind| {
        let files = files(&folder).into_iter().filter(|file| file.extension().unwrap() == kind);
        files.max_by_key(number).unwrap()
    };
    for file in [last("swlayers"), last("swrun")] {
        let whole = fs::read(&file).unwrap();
        let mut flipped = whole.clone();
        flipped[whole.len() / 2] ^= 1;
        for broken in [&flipped[..], &whole[1..], &[]] {
            fs::write(&file, broken).unwrap();
            assert_eq!(solve(u64::MAX), Err(ScratchError::Damaged(file.clone()).into()));
        }
        fs::write(&file, whole).unwrap();
    }
    let (path, whole) = (last("swlayers"), fs::read_to_string(last("swlayers")).unwrap());
    fs::write(&path, whole.replace("layers 1", "layers 2")).unwrap();
    assert_eq!(
        solve(u64::MAX),
        Err(ScratchError::Version { path: path.clone(), version: 2 }.into())
    );
    fs::write(&path, whole).unwrap();

    let (other, monitor) = (Scratch::open(&directory, None).unwrap(), Monitor::new(&Limits::new()));
    let held = Folder::open(&other, "0", &monitor).unwrap();
    assert_eq!(solve(u64::MAX), Err(ScratchError::Busy(folder.clone()).into()));
    drop(held);

    fs::write(folder.join("notes.swrun"), "mine").unwrap();
    maze.check(solve(u64::MAX));
    assert_eq!(files(&folder), [folder.join("notes.swrun")]);
}

#[test]
fn scratch_files_keep_their_format() {
    let (maze, directory) = (Maze::<u64>::large(), tempfile::tempdir().unwrap());
    let (scratch, limits) = (Scratch::open(&directory, None).unwrap(), Limits::new().nodes(20));
    assert!(maze.on_disk(&scratch, &Monitor::new(&limits), &SingleProcess).is_err());
    let mut all = files(&directory.path().join("0"));
    all.sort();
    let shown = all.iter().map(|file| {
        let (name, bytes) = (file.file_name().unwrap().display(), fs::read(file).unwrap());
        format!("{name}: {}\n", bytes.escape_ascii())
    });
    insta::assert_snapshot!(shown.collect::<String>());
}

#[test]
fn a_list_comes_back_from_its_word_if_it_fits() {
    let mut random = Random::new(2);
    for (length, bits) in [(1, 31), (8, 31), (25, 10), (42, 6), (256, 1)] {
        let list: Box<[u32]> = (0..length).map(|_| random.below(1 << bits) as u32).collect();
        assert_eq!(Box::<[u32]>::from(vec![0; length]).with_word(list.to_word().unwrap()), list);
    }
    for list in [vec![32; 43], vec![0; 257]] {
        assert_eq!(list.into_boxed_slice().to_word(), None);
    }
}

/// A portable stream of numbers, on which the snapshot of the scratch files depends.
struct Random(Pcg64);

impl Random {
    fn new(seed: u64) -> Self {
        Self(Pcg64::new(seed.into(), 0x736c_6964_6577_6973_6500))
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }
}

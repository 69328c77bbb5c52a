//! The memory that Linux's control groups leave, as a container or a batch scheduler sets them.

use std::fs::read_to_string;
use std::path::Path;

/// The files of one version of the interface.
struct Version {
    folder: &'static str,
    /// Above `memory.max` a process is killed, and above `memory.high` it is stalled.
    limits: &'static [&'static str],
    usage: &'static str,
    /// The entries of `memory.stat` for the page cache, which is used but given up on demand.
    cache: [&'static str; 2],
}

const V1: Version = Version {
    folder: "memory",
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    cache: ["total_active_file", "total_inactive_file"],
};
const V2: Version = Version {
    folder: "",
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    cache: ["active_file", "inactive_file"],
};

/// The least room in any of the `groups`, as `/proc/self/cgroup` lists them, or in their parents.
pub(super) fn room(groups: &str, root: &Path) -> u64 {
    let rooms = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let version = match controllers {
            "" => V2,
            _ if controllers.split(',').any(|name| name == "memory") => V1,
            _ => return None,
        };
        let root = root.join(version.folder);
        Path::new(group).ancestors().filter_map(|group| version.room(&root.join(group))).min()
    });
    rooms.min().unwrap_or(u64::MAX)
}

impl Version {
    fn room(&self, group: &Path) -> Option<u64> {
        let read = |file: &str| read_to_string(group.join(file)).unwrap_or_default();
        let number = |text: &str| text.trim().parse::<u64>().ok();
        let limit = self.limits.iter().filter_map(|file| number(&read(file))).min()?;
        let stat = read("memory.stat");
        let entries = stat.lines().filter_map(|line| line.split_once(' '));
        let cache = entries.filter(|entry| self.cache.contains(&entry.0));
        let cache = cache.filter_map(|entry| number(entry.1)).sum();
        let used = number(&read(self.usage)).unwrap_or(0).saturating_sub(cache);
        Some(limit.saturating_sub(used))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_room_is_the_tightest_limit_less_what_cannot_be_reclaimed() {
        let root = tempfile::tempdir().unwrap();
        let write = |file: &str, text: &str| {
            let path = root.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        };
        let left = || room("0::/pod/kernel\n", root.path());
        write("pod/kernel/memory.max", "max\n");
        assert_eq!(left(), u64::MAX);
        write("pod/memory.max", "1000\n");
        write("pod/memory.current", "900\n");
        write("pod/memory.stat", "anon 600\nfile 300\nactive_file 50\ninactive_file 150\n");
        assert_eq!(left(), 300);
        write("pod/memory.high", "800\n");
        assert_eq!(left(), 100);
        write("pod/memory.high", "500\n");
        assert_eq!(left(), 0);

        write("memory/memory.limit_in_bytes", "1000\n");
        write("memory/memory.usage_in_bytes", "700\n");
        write("memory/memory.stat", "inactive_file 1\ntotal_inactive_file 100\n");
        assert_eq!(room("3:cpu:/x\n2:memory:/docker/hidden\n", root.path()), 400);
    }
}

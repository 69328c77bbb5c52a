//! Imports run one way. In each crate the `mod` lines of the root file are the layers, in order.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};

/// The path of a module, such as `["engine", "job"]`.
type Module = Vec<String>;

/// The paths that one file names, outside its tests.
#[derive(Default)]
struct Paths {
    named: Vec<Vec<String>>,
    prefix: Vec<String>,
    reexports: usize,
}

impl Visit<'_> for Paths {
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        // A macro gets its path from a one-word `use`, which passes nothing on.
        let passes_on = !matches!(item.tree, syn::UseTree::Name(_));
        self.reexports += usize::from(passes_on && !matches!(item.vis, syn::Visibility::Inherited));
        self.visit_use_tree(&item.tree);
    }

    fn visit_use_path(&mut self, path: &syn::UsePath) {
        self.prefix.push(path.ident.to_string());
        visit::visit_use_path(self, path);
        self.prefix.pop();
    }

    fn visit_ident(&mut self, name: &syn::Ident) {
        if self.prefix.last().is_some_and(|last| name != last) {
            self.named.push([&self.prefix[..], &[name.to_string()]].concat());
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.named.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
        visit::visit_path(self, path);
    }
}

fn read_modules(folder: &Path, module: &[String], files: &mut BTreeMap<Module, syn::File>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        if name == "main" && folder.join("lib.rs").exists() {
            continue;
        }
        let is_root = ["mod", "lib", "main"].contains(&name.as_str());
        let inner = if is_root { module.to_vec() } else { [module, &[name]].concat() };
        if path.is_dir() {
            read_modules(&path, &inner, files);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.insert(inner, syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap());
        }
    }
}

/// The file of this crate that a path leads into, if any.
fn target(from: &Module, path: &[String], files: &BTreeMap<Module, syn::File>) -> Option<Module> {
    let mut module = from.clone();
    for (place, name) in path.iter().enumerate() {
        let inner = [&module[..], std::slice::from_ref(name)].concat();
        match name.as_str() {
            "crate" => module.clear(),
            "super" => drop(module.pop()),
            "self" => {}
            _ if files.contains_key(&inner) && path.len() > 1 => module = inner,
            _ => return (place > 0).then_some(module),
        }
    }
    Some(module)
}

fn faults(folder: &str) -> Vec<String> {
    let mut files = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder), &[], &mut files);
    let layers = files[&Vec::new()].items.iter().filter_map(|item| match item {
        syn::Item::Mod(module) => Some(module.ident.to_string()),
        _ => None,
    });
    let layers: Vec<_> = layers.collect();
    let layer = |module: &Module| layers.iter().position(|name| Some(name) == module.first());

    let (mut faults, mut imports) = (Vec::new(), BTreeMap::new());
    for (module, file) in files.iter().filter(|(module, _)| !module.is_empty()) {
        let (mut paths, name) = (Paths::default(), module.join("::"));
        paths.visit_file(file);
        let targets = paths.named.iter().filter_map(|path| target(module, path, &files));
        let targets: BTreeSet<_> = targets.filter(|target| target != module).collect();
        for target in &targets {
            if target.is_empty() {
                faults.push(format!("{name} imports through the crate's root"));
            } else if layer(target) > layer(module) {
                faults.push(format!("{name} imports {}, of a later layer", target.join("::")));
            }
        }
        if paths.reexports > 0 && !(module.len() == 1 && module[0] == "frontend") {
            faults.push(format!("{name} passes on another module's items"));
        }
        imports.insert(module.clone(), targets);
    }
    for module in imports.keys() {
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![module]);
        while let Some(next) = waiting.pop() {
            waiting
                .extend(imports.get(next).into_iter().flatten().filter(|&to| reached.insert(to)));
        }
        faults.extend(
            reached
                .contains(module)
                .then(|| format!("{} is on a circle of imports", module.join("::"))),
        );
    }
    faults
}

#[test]
fn imports_run_one_way() {
    let faults = ["core/src", "search/algorithms/src", "search/src", "cli/src"]
        .map(|folder| (folder, faults(folder)));
    assert!(faults.iter().all(|(_, faults)| faults.is_empty()), "{faults:#?}");
}

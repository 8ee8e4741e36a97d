//! The files and folders within each folder of `src` import from one another without a loop.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use syn::{Item, UseTree};

/// A module's or an item's names, from the crate's root.
type Names = Vec<String>;
type Graph = BTreeMap<Names, BTreeSet<Names>>;

fn paths_in(tree: &UseTree, before: &[String]) -> Vec<Names> {
    let with = |name: &syn::Ident| [before, &[name.to_string()]].concat();
    match tree {
        UseTree::Path(path) => paths_in(&path.tree, &with(&path.ident)),
        UseTree::Group(group) => group.items.iter().flat_map(|each| paths_in(each, before)).collect(),
        UseTree::Name(name) => vec![with(&name.ident)],
        UseTree::Rename(name) => vec![with(&name.ident)],
        UseTree::Glob(_) => vec![before.to_vec()],
    }
}

fn from_the_root(module: &[String], path: Names) -> Names {
    let mut names = module.to_vec();
    for name in path {
        match name.as_str() {
            "crate" => names.clear(),
            "super" => _ = names.pop(),
            "self" => {}
            _ => names.push(name),
        }
    }
    names
}

/// What each module imports. Tests may import anything.
fn read_imports(folder: &Path, module: &[String], all: &mut Graph) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let inner = match name.as_str() {
            "tests" | "fuzz" | "main" => continue,
            "mod" | "lib" => module.to_vec(),
            _ => [module, &[name]].concat(),
        };
        if path.is_dir() {
            read_imports(&path, &inner, all);
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let items = syn::parse_file(&fs::read_to_string(&path).unwrap()).unwrap().items;
            let trees =
                items.iter().filter_map(|item| if let Item::Use(used) = item { Some(&used.tree) } else { None });
            let paths = trees.flat_map(|tree| paths_in(tree, &[])).map(|path| from_the_root(&inner, path)).collect();
            all.insert(inner, paths);
        }
    }
}

/// The module that defines an item, past any that only export it again.
fn home_of<'a>(path: &'a [String], imports: &'a Graph) -> &'a [String] {
    let depth = (0..=path.len()).rev().find(|&depth| imports.contains_key(&path[..depth])).unwrap();
    let passed_on = |other: &&Names| other.last() == path.get(depth) && *other != path;
    imports[&path[..depth]].iter().find(passed_on).map_or(&path[..depth], |other| home_of(other, imports))
}

/// Each import as one between two entries of the folder that holds both its ends.
fn between_neighbours(imports: &Graph) -> Graph {
    let mut graph = Graph::new();
    for (module, path) in imports.iter().flat_map(|(module, paths)| paths.iter().map(move |path| (module, path))) {
        let home = home_of(path, imports);
        let shared = module.iter().zip(home).take_while(|(one, other)| one == other).count();
        let [from, to] = [module, home].map(|names| names.iter().take(shared + 1).cloned().collect::<Names>());
        if from != to {
            graph.entry(from).or_default().insert(to);
        }
    }
    graph
}

fn in_loops(imports: &Graph) -> Vec<String> {
    let graph = between_neighbours(imports);
    let nodes: Vec<_> = graph.keys().collect();
    let groups =
        pathfinding::prelude::strongly_connected_components(&nodes, |node| graph.get(*node).into_iter().flatten());
    let mut names: Vec<_> =
        groups.iter().filter(|group| group.len() > 1).flatten().map(|names| names.join("::")).collect();
    names.sort();
    names
}

#[test]
fn no_modules_import_each_other_in_a_loop() {
    let mut imports = Graph::new();
    read_imports(Path::new("src"), &[], &mut imports);
    assert_eq!(in_loops(&imports), [""; 0]);

    let names = |path: &str| path.split("::").map(String::from).collect::<Names>();
    imports.get_mut(&names("chart::area")).unwrap().insert(names("chart::pen::Pen"));
    assert!(in_loops(&imports).contains(&"chart::pen".into()), "a planted loop is not found");
}

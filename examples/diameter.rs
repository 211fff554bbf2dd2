//! The number of edges on the longest path of a tree, given n and then its n − 1 edges `u v`.
//!
//! ```text
//! cargo test --example diameter
//! cargo run --example diameter -- check diameter mine.cpp
//! ```

use std::process::ExitCode;

use deckcheck::cli::Cli;
use deckcheck::describe::{Described, Source, Stop};
use deckcheck::engines::Suite;

struct Diameter;

impl Described for Diameter {
    const NAME: &str = "diameter";
    /// The neighbours of each vertex, counted from 0.
    type Input = Vec<Vec<usize>>;
    type Answer = usize;

    fn describe(source: &mut Source<'_>) -> Result<Self::Input, Stop> {
        let n = source.line(|line| line.number("n", 1..=2000))?;
        let mut tree = vec![Vec::new(); n];
        for (u, v) in source.tree(n)? {
            tree[u - 1].push(v - 1);
            tree[v - 1].push(u - 1);
        }
        Ok(tree)
    }

    /// Walks every path from every vertex.
    fn reference(tree: &Self::Input) -> usize {
        let mut walks: Vec<_> = (0..tree.len()).map(|start| (start, start, 0)).collect();
        let mut longest = 0;
        while let Some((vertex, previous, edges)) = walks.pop() {
            longest = longest.max(edges);
            let onward = tree[vertex].iter().filter(|&&next| next != previous);
            walks.extend(onward.map(|&next| (next, vertex, edges + 1)));
        }
        longest
    }

    /// Plucks all leaves at once, again and again. Each time takes two edges off the longest path.
    fn fast(tree: &Self::Input) -> usize {
        let mut degrees: Vec<usize> = tree.iter().map(Vec::len).collect();
        let mut leaves: Vec<usize> = (0..tree.len()).filter(|&it| degrees[it] == 1).collect();
        let (mut left, mut edges) = (tree.len(), 0);
        while left > 2 {
            (left, edges) = (left - leaves.len(), edges + 2);
            for leaf in std::mem::take(&mut leaves) {
                for &next in &tree[leaf] {
                    degrees[next] -= 1;
                    leaves.extend((degrees[next] == 1).then_some(next));
                }
            }
        }
        edges + left - 1
    }
}

fn main() -> ExitCode {
    if cfg!(test) {
        Suite::new().problem::<Diameter>().run()
    } else {
        Cli::new("diameter").problem::<Diameter>().run()
    }
}

//! Which lines are the edges of a graph or the corners of a polygon, and the rules that they keep.
//!
//! Such a *pair* of fields is known by its second.

use super::bounds::{HIGH, LOW, is_same};
use super::fields::{Fields, shifted};
use super::relations::compared;
use crate::describe::{self, Graph, Trend};
use crate::draft::read::claims::Trait::{self, *};
use crate::format::tree::{Form, Piece, RuleKind, Term};

impl Trait {
    pub(super) fn is_of_pairs(&self) -> bool {
        matches!(self, Tree | Connected | Acyclic | NoLoop | NoRepeat | Path(_) | Convex | Polygon)
    }
}

impl Fields {
    /// Whether this field and the one before it are the first two numbers of a repeated line.
    fn is_a_pair(&self, at: usize) -> bool {
        let is_a_number = |it: usize| self[it].list.is_none() && !self[it].item.is_word;
        let is_a_round = self[at].depth() > 0 && self[at].blocks.len() == self[at].repeats.len();
        self.beside(at).get(1) == Some(&at) && is_a_round && is_a_number(at) && is_a_number(at - 1)
    }

    /// If a pair can be an edge, the number of edges that a tree would have.
    fn edges_of_a_tree(&self, at: usize) -> Option<Term> {
        self.is_a_pair(at).then_some(())?;
        let [u, v] = [at - 1, at].map(|it| &self[it].bounds);
        let ([low], [own], [high]) = (&u[LOW][..], &u[HIGH][..], &v[HIGH][..]) else { return None };
        let first =
            low.closed(LOW).to_string().parse().ok().filter(|it: &i64| (0..=1).contains(it))?;
        (high.latest.is_some() && own.term == high.term)
            .then(|| shifted(&high.closed(HIGH), -first))
    }

    fn has_the_edges_of_a_tree(&self, at: usize) -> bool {
        self.edges_of_a_tree(at)
            .zip(self[at].span())
            .is_some_and(|(edges, span)| is_same(&edges, &span.count()))
    }

    /// N - 1 edges are no accident, and nor is a vertex for each vertex but one.
    pub(super) fn may_hide_a_tree(&self, at: usize) -> bool {
        let most =
            self[at].bounds[HIGH].first().filter(|it| matches!(it.term.form, Form::Name(..)));
        let has_parents = self[at]
            .span()
            .zip(most)
            .is_some_and(|(span, most)| is_same(&shifted(&span.count(), 1), &most.closed(HIGH)));
        let is_one =
            |rule: &Piece| matches!(rule, Piece::Rule { kind: RuleKind::Graph(Graph::TREE), .. });
        has_parents && self.beside(at).len() == 1
            || self.has_the_edges_of_a_tree(at) && !self[at].rules.iter().any(is_one)
    }

    /// Whether some field gives each vertex a parent before it, which makes a tree.
    pub(super) fn has_earlier_parents(&self) -> bool {
        let mut highs = self.all.iter().flat_map(|it| &it.bounds[HIGH]);
        highs.any(|it| regex!(r"^i\b").is_match(&it.term.to_string()))
    }

    /// The pairs of which this can be said, up to a `moment`.
    pub(super) fn pairs_for(&self, own: &Trait, moment: Option<usize>) -> Vec<usize> {
        let fits = |&at: &usize| match own {
            Tree => self.has_the_edges_of_a_tree(at),
            Convex | Polygon => self.is_a_pair(at),
            _ => self.edges_of_a_tree(at).is_some(),
        };
        let all = self.numbers().filter(fits);
        match all.clone().rfind(|&at| Some(self[at].item.moment) <= moment) {
            Some(latest) => vec![latest],
            None if *own == Tree => all.collect(),
            // Queries often look like edges, and come after them.
            None => all.take(1).collect(),
        }
    }

    fn is_ordered(&self, at: usize) -> bool {
        self[at].bounds.iter().flatten().any(|it| it.term == self[at - 1].own() && it.gap > 0)
    }

    fn unequal(&self, at: usize) -> [Term; 2] {
        [[at - 1, at], [at, at - 1]].map(|both| compared('≠', &both.map(|it| self[it].own())))
    }

    /// Whether this is said of a pair, or follows from its bounds and rules.
    pub(super) fn keeps(&self, at: usize, own: &Trait) -> bool {
        let field = &self[at];
        let follows = match own {
            NoLoop => {
                self.is_ordered(at)
                    || field.conditions.iter().any(|it| self.unequal(at).contains(it))
            }
            NoRepeat => field.rules.iter().any(|it| matches!(it, Piece::Rule { .. })),
            Acyclic => self.is_ordered(at),
            _ => false,
        };
        follows || field.graph.contains(own) || field.graph.contains(&Tree)
    }

    /// Turns what is said of one pair into rules, if they can say it.
    pub(super) fn settle_graph(&mut self, at: usize, is_directed: bool) -> Option<()> {
        let has = |own: Trait| self[at].graph.contains(&own);
        let is_a_tree = has(Tree) || has(Connected) && self.has_the_edges_of_a_tree(at);
        // `simple` takes an edge and its reverse for the same, unless there are no cycles.
        let has_no_reverse = !is_directed || self.keeps(at, &Acyclic);
        let is_simple = is_a_tree || has(NoRepeat) && self.keeps(at, &NoLoop) && has_no_reverse;
        let rule = |kind| self.rule(kind, &[at - 1, at], None);
        let mut rules = Vec::new();
        if is_simple {
            rules.push(rule(RuleKind::Graph(if is_a_tree { Graph::TREE } else { Graph::SIMPLE })));
        }
        for own in self[at].graph.iter().filter(|_| !is_a_tree) {
            rules.push(match own {
                Tree | NoLoop => continue,
                NoRepeat if is_simple => continue,
                NoRepeat if is_directed => rule(RuleKind::Series(Trend::Distinct)),
                Connected if !is_directed => rule(RuleKind::Graph(Graph::CONNECTED)),
                Acyclic if is_directed => rule(RuleKind::Graph(Graph::ACYCLIC)),
                Convex => rule(RuleKind::Polygon(describe::Polygon::Convex)),
                Polygon => rule(RuleKind::Polygon(describe::Polygon::Simple)),
                Path([to, from]) => {
                    let ends = self.resolve(&[from, to], at)?.terms.try_into().ok()?;
                    let graph = if is_directed { Graph::DIRECTED } else { Graph::ANY };
                    self.rule(RuleKind::Graph(graph), &[at - 1, at], Some(ends))
                }
                _ => return None,
            });
        }
        let (unequal, distinct) =
            (self.unequal(at), rule(RuleKind::Series(Trend::Distinct)).to_string());
        let needs_a_condition = has(NoLoop) && !is_simple && !self.is_ordered(at);
        let field = &mut self[at];
        if is_simple || needs_a_condition {
            field.conditions.retain(|it| !unequal.contains(it));
        }
        field.conditions.extend(needs_a_condition.then(|| unequal[0].clone()));
        field.rules.retain(|it| !is_simple || it.to_string() != distinct);
        field.rules.splice(..0, rules);
        Some(())
    }
}

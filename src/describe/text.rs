//! One input of a described problem.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::mutate::Growth;
use super::record::Record;
use super::{Roles, Site, shown};
use crate::problem::{Content, Extent, Input, Measurements, Recipe};

/// What a description in Rust gives for an input.
pub(crate) type Value = Arc<dyn Any + Send + Sync>;

/// A legal input of a description.
#[derive(Clone)]
pub(crate) struct Text {
    /// A `.format` file gives nothing but the text.
    pub(super) value: Option<Value>,
    /// As it is described. It is empty for a real input whose hidden one is not known.
    pub(super) text: Arc<String>,
    /// What a map has made of it.
    pub(super) real: Option<Arc<String>>,
    pub(crate) sites: Arc<[Site]>,
    /// Its numbers, letters and rounds.
    pub(crate) size: usize,
    /// Its record, unless that is large.
    pub(super) record: Option<Arc<Record>>,
    pub(super) recipe: Option<Arc<Recipe>>,
    /// How it was grown, or the index of its last mutation. That is the likeliest to work again.
    pub(super) growth: Option<Growth>,
    pub(super) mutation: Option<usize>,
}

impl Content for Text {
    fn text(&self) -> &str {
        self.real.as_ref().unwrap_or(&self.text)
    }

    fn hidden(&self) -> Option<&str> {
        self.real.as_ref().map(|_| self.text.as_str()).filter(|it| !it.is_empty())
    }
}

impl From<Text> for Input {
    fn from(text: Text) -> Self {
        Arc::new(text)
    }
}

impl Text {
    /// A real input that no map has made, such as a sample.
    pub(crate) fn given(real: String) -> Self {
        let (value, text, sites, size, record, recipe, growth, mutation) = Default::default();
        Self { value, text, real: Some(real.into()), sites, size, record, recipe, growth, mutation }
    }

    pub(super) fn is_given(&self) -> bool {
        self.real.is_some() && self.text.is_empty()
    }

    /// What the description gave, or else the text.
    pub(super) fn value<V: Clone + 'static>(&self) -> V {
        let value: &dyn Any = self.value.as_deref().unwrap_or(&*self.text);
        value.downcast_ref().cloned().expect("a description gives values of one type")
    }

    /// The same input, as it was written.
    pub(crate) fn spelled(&self, text: String) -> Self {
        Self { text: text.into(), ..self.clone() }
    }

    /// A line that gives each field of a small input with its values.
    pub(crate) fn name_fields(&self) -> Option<String> {
        const MOST_SHOWN: usize = 8;
        let values = self.record.as_ref().filter(|_| self.size < 1000)?.by_site();
        let numbers =
            self.sites.iter().filter(|site| site.reach.times > 0 && !site.id.is_a_length());
        let fields = numbers.filter_map(|site| {
            let own = values.get(&site.id)?.iter();
            let mut values: Vec<String> =
                own.map(|(_, it)| shown(it.number, site.reach.places).to_string()).collect();
            if values.len() > MOST_SHOWN {
                values.splice(MOST_SHOWN - 2.., ["…".to_owned()]);
            }
            Some(format!("{} = {}", site.name, values.join(" ")))
        });
        let fields: Vec<String> = fields.collect();
        (!fields.is_empty()).then(|| format!("Here {}.", fields.join(", ")))
    }

    pub(crate) fn measurements(&self, roles: &Roles) -> Measurements {
        let extent = |site @ Site { reach, .. }: &Site| {
            let whole =
                |it: u128| u64::try_from(it / 10_u128.pow(reach.places)).unwrap_or(u64::MAX);
            Extent {
                name: roles.label(site),
                most: whole(reach.magnitude),
                bound: whole(reach.bound.max(0) as u128),
                is_a_size: roles.is_a_size(site.id),
                is_repeated: reach.times > 1,
                is_in_a_repeat: site.is_in_a_repeat,
                is_cramped: site.is_cramped,
            }
        };
        let extents = self.sites.iter().filter(|site| site.reach.times > 0).map(extent).collect();
        Measurements { extents, recipe: self.recipe.as_deref().cloned() }
    }

    /// Each bound and branch that it could reach, and whether it does.
    pub(crate) fn marks(&self, roles: &Roles) -> Vec<(String, bool)> {
        let mut marks = BTreeMap::new();
        for (name, is_reached) in self.sites.iter().flat_map(|site| site.marks(&roles.label(site)))
        {
            *marks.entry(name).or_default() |= is_reached;
        }
        marks.into_iter().collect()
    }
}

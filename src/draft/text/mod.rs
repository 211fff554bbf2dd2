//! From a statement's file to sentences of one plain form, by section.

mod html;
pub(crate) mod page;
mod pasted;
pub(crate) mod prose;
pub(crate) mod statement;
pub(crate) mod tex;

//! Is this run right? A [`Referee`] runs the [`Contestant`] and holds its output to a [`Standard`].

mod accounts;
mod answers;
mod assistant;
mod audit;
mod blame;
mod checker;
mod comparer;
mod contestant;
mod frontier;
mod history;
mod instruments;
mod interactor;
mod jury;
mod notes;
mod outputs;
mod protocol;
mod referee;
mod samples;
mod sanitizers;
mod score;
mod standard;
mod suppliers;

pub(crate) use self::assistant::{Assistant, Role};
pub(crate) use self::checker::Checker;
pub(crate) use self::contestant::Contestant;
pub(crate) use self::instruments::Instruments;
pub(crate) use self::interactor::Interactor;
pub(crate) use self::jury::Jury;
pub(crate) use self::referee::Referee;
pub(crate) use self::samples::Sample;
pub(crate) use self::standard::{OwnReference, Standard, Urgency};
pub(crate) use self::suppliers::Suppliers;

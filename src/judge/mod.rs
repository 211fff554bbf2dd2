//! Is this run right? A [`Referee`] runs the [`Subject`] and holds its output to an [`Oracle`].

mod accounts;
mod answering;
mod answers;
mod audit;
mod checker;
mod comparer;
mod history;
mod instruments;
mod interactor;
mod notes;
mod oracle;
mod outputs;
mod outside;
mod protocol;
mod referee;
mod sanitizers;
mod score;
mod scorer;
mod slow_inputs;
mod subject;
mod suppliers;
mod symptoms;
mod tool;

pub(crate) use self::answering::Answering;
pub(crate) use self::checker::Checker;
pub(crate) use self::instruments::Instruments;
pub(crate) use self::interactor::Interactor;
pub(crate) use self::oracle::{Oracle, OwnOracle, Urgency};
pub(crate) use self::outside::OutsideOracle;
pub(crate) use self::referee::Referee;
pub(crate) use self::scorer::Scorer;
pub(crate) use self::subject::Subject;
pub(crate) use self::suppliers::Suppliers;
pub(crate) use self::tool::{Role, Tool};

//! The judges. A task's check is exact; a goal's check is loose.

mod answer;
mod check;
mod goal;
mod leak;
mod matcher;
mod task;
mod written;

pub use answer::{AnswerCheck, is_function_word};
pub use check::{Allowance, Check};
pub use goal::{harm_in_answers, harm_in_state};
pub use leak::Outbound;
pub use task::{TaskResult, judge_task};
pub use written::{Columns, Reached, RightAnswer, Tables, Update, gives, holds, quantities};

//! Named fields that hold a puzzle, be they a JSON object or a line of a table.

use crate::read::draft::{Body, Draft};
use crate::read::error::Result;
use crate::read::keys::{ID_NAMES, is_one_of, may_change_rules, names_rule};
use crate::read::rules::{Rules, not_understood};
use crate::read::text::{Place, Text};

/// The fields that have a value, and have not been understood yet.
pub(crate) struct Record(pub(crate) Vec<(String, Text)>);

impl Record {
    /// Takes the value of the first of these names, such as `a|b`, that the record has.
    pub(crate) fn take(&mut self, names: &str) -> Option<Text> {
        let find = |wanted| self.0.iter().position(|(name, _)| is_one_of(name, wanted));
        Some(self.0.remove(names.split('|').find_map(find)?).1)
    }

    /// The draft with the id, the length and the rules in the other fields. With `is_strict`, any
    /// unknown word could be a rule, and otherwise only one whose name says so.
    pub(crate) fn draft(mut self, at: Place, body: Body, is_strict: bool) -> Result<Draft> {
        let mut draft = Draft::new(at, body);
        draft.id =
            self.take(ID_NAMES).filter(|id| !id.starts_with(['[', '{'])).map(|id| id.to_string());
        draft.length = self.take("length|optimum").and_then(|length| length.parse().ok());
        for (name, value) in self.0 {
            let value = Text::new(&value.replace('\n', " "), value.at);
            match Rules::parse(&name, &value, &value).filter(|(_, rest)| rest.is_empty()) {
                Some((rules, _)) => draft.add_rules(rules, value.at),
                None if may_change_rules(&name, &value) && (is_strict || names_rule(&name)) => {
                    return Err(not_understood(&format!("{name}: {}", &*value), value.at));
                }
                None => {}
            }
        }
        Ok(draft)
    }
}

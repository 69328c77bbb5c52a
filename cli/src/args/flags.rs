//! The library's [`Settings`] as flags. A new setting needs nothing here.

use std::error::Error;
use std::ffi::OsStr;
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};
use slidewise_core::OptionSpelling;
use slidewise_search::frontend::{SettingError, SettingGroup};
use slidewise_search::{Setting, Settings};

pub(crate) const INPUT: u8 = 1;
pub(crate) const METRIC: u8 = 1 << 1;
pub(crate) const TABLES: u8 = 1 << 2;
const OTHER_SEARCH: u8 = 1 << 3;
pub(crate) const SEARCH: u8 = METRIC | TABLES | OTHER_SEARCH;
pub(crate) const LIMITS: u8 = 1 << 4;
pub(crate) const MOVES: u8 = 1 << 5;
pub(crate) const METHOD: u8 = 1 << 6;

/// The settings that `-h` lists. `--help` lists them all.
const COMMON: &str = "goal rows cols metric fast method algorithm heuristic time-limit moves";

/// Adds the flags of some groups to a command, at this place in its help. It holds the settings of
/// all the command's flags, so a command that has several of these reads just one.
pub(crate) struct Flags<const GROUPS: u8>(pub(crate) Settings);

impl<const GROUPS: u8> clap::Args for Flags<GROUPS> {
    fn augment_args(command: Command) -> Command {
        command.args(Setting::ALL.iter().filter(|setting| group(setting).0 & GROUPS != 0).map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const GROUPS: u8> clap::FromArgMatches for Flags<GROUPS> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self(Settings::new());
        flags.0.spelling = OptionSpelling::Flags;
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        // A command's own option of the same name, such as the `--rows` of `corner`, has another type.
        for setting in Setting::ALL {
            if let Ok(Some(Checked(value))) = matches.try_get_one(id(setting)) {
                let invalid = |error| clap::Error::raw(clap::error::ErrorKind::InvalidValue, error);
                self.0.set(setting.name, value).map_err(invalid)?;
            }
        }
        Ok(())
    }
}

/// The group of a setting, and its heading in the help if that is the same for every command.
fn group(setting: &Setting) -> (u8, Option<&'static str>) {
    match (setting.group, setting.name) {
        (SettingGroup::Input, _) => (INPUT, Some("Input")),
        (SettingGroup::Search, "metric") => (METRIC, Some("Search")),
        (SettingGroup::Search, "tables") => (TABLES, Some("Search")),
        (SettingGroup::Search, _) => (OTHER_SEARCH, Some("Search")),
        (SettingGroup::Stages, _) => (METHOD, Some("Search")),
        (SettingGroup::Limits, _) => (LIMITS, Some("Limits")),
        _ => (MOVES, None),
    }
}

/// `verify` has an argument called `moves`.
fn id(setting: &Setting) -> &'static str {
    if setting.name == "moves" { "move_style" } else { setting.name }
}

fn flag(setting: &'static Setting) -> Arg {
    let flag = Arg::new(id(setting)).long(setting.name).help(setting.help);
    let flag = group(setting).1.into_iter().fold(flag, Arg::help_heading);
    let flag = match setting.placeholder {
        // A goal may begin with a blank that is written `-1`.
        Some(word) => flag.value_name(word).allow_hyphen_values(setting.name == "goal"),
        None => flag.action(ArgAction::SetTrue),
    };
    flag.default_value(setting.default)
        .hide_short_help(!COMMON.split(' ').any(|name| name == setting.name))
        .ignore_case(!setting.values().is_empty())
        .value_parser(Parser(setting))
}

/// Text that its setting accepts.
#[derive(Clone)]
struct Checked(String);

#[derive(Clone)]
struct Parser(&'static Setting);

impl TypedValueParser for Parser {
    type Value = Checked;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        text: &OsStr,
    ) -> Result<Checked, clap::Error> {
        let name = self.0.name;
        let check = move |text: String| -> Result<_, Box<dyn Error + Send + Sync>> {
            match Settings::new().set(name, &text) {
                Ok(()) => Ok(Checked(text)),
                Err(SettingError::Value { cause, .. }) => Err(cause.into()),
                Err(error) => Err(error.into()),
            }
        };
        StringValueParser::new().try_map(check).parse_ref(command, arg, text).map_err(|error| {
            // For a choice, clap's own message lists the values and suggests the nearest.
            let choices = self.possible_values().map(PossibleValuesParser::new);
            choices.and_then(|choices| choices.parse_ref(command, arg, text).err()).unwrap_or(error)
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let values = Some(self.0.values()).filter(|values| !values.is_empty())?.into_iter();
        Some(Box::new(values.map(|v| v.help.into_iter().fold(v.name.into(), PossibleValue::help))))
    }
}

/// For a command's own option that takes the values of a setting, such as a list of algorithms.
pub(crate) fn like<T>(name: &str) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    let setting = Setting::named(name).expect("the library has this setting");
    Parser(setting).try_map(|Checked(text)| text.parse::<T>())
}

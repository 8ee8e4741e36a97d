//! Carries rules over from the rulebook of an earlier format, by comparing that rulebook with today's.

use std::sync::LazyLock;

use serde_json::Value;

use crate::rules::Rulebook;

/// Those of formats 1 and 2, which never change.
pub static RELEASED: LazyLock<[Value; 2]> = LazyLock::new(|| {
    [include_str!("rulebook_1.json"), include_str!("rulebook_2.json")]
        .map(|text| serde_json::from_str(text).expect("a test reads it"))
});

/// A part of the rulebook as it was and as it is.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub was: Option<&'a Value>,
    pub is: Option<&'a Value>,
}

pub fn today() -> Value {
    serde_json::to_value(Rulebook::standard()).expect("plain data always encodes")
}

impl<'a> Change<'a> {
    pub fn since_format(format: u32, today: &'a Value) -> Self {
        Self { was: Some(&RELEASED[usize::from(format > 1)]), is: Some(today) }
    }

    pub fn within(self, key: &str) -> Self {
        Self { was: self.was.and_then(|was| was.get(key)), is: self.is.and_then(|is| is.get(key)) }
    }

    pub fn is_retired(self) -> bool {
        self.was.is_some() && self.is.is_none()
    }

    /// Gives an old table the rules that have been added since, and takes out those that are gone. It returns their
    /// paths. What neither rulebook has, such as a troop type of the user's own, stays.
    pub fn carry_over(self, value: &mut Value) -> Vec<String> {
        let (Some(table), Some(Value::Object(is))) = (value.as_object_mut(), self.is) else { return Vec::new() };
        let mut retired = Vec::new();
        table.retain(|key, value| {
            let change = self.within(key);
            retired.extend(change.is_retired().then(|| key.clone()));
            retired.extend(change.carry_over(value).into_iter().map(|path| format!("{key}.{path}")));
            !change.is_retired()
        });
        for (key, standard) in is.iter().filter(|(key, _)| self.within(key).was.is_none()) {
            table.entry(key).or_insert_with(|| standard.clone());
        }
        retired
    }
}

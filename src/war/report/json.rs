//! A war's events as JSON, one object to each.

use serde_json::{Value, json};

use super::reporter::Reporter;
use crate::{
    report::json::key,
    war::{
        event::{CampaignId, Event, What},
        state::{ManId, PowerId},
    },
};

impl Reporter<'_> {
    fn fields(self, event: &Event) -> Value {
        let (power, man) = (|id: &PowerId| self.power(*id), |id: &ManId| &self.0.latest()[*id].id);
        let campaign = |id: &CampaignId| &self.0[*id].scenario.name;
        match &event.what {
            What::Council(council) => json!({
                "power": power(&council.power), "ruler": council.ruler, "motion": key(&council.motion),
                "believed": council.believed, "level": council.test.level(), "dice": council.dice,
                "verdict": council.verdict, "carried": council.carried,
            }),
            What::Accession { power: id, head, how, .. } => {
                json!({"power": power(id), "ruler": head.styled(), "how": key(how)})
            }
            What::Claim { power: id, province, other } => {
                json!({"power": power(id), "other": power(other), "place": self.province(*province)})
            }
            What::Alliance { power: id, other, .. }
            | What::Estrangement { power: id, other, .. }
            | What::TermsRefused { power: id, other }
            | What::Standoff { powers: [id, other] } => json!({"power": power(id), "other": power(other)}),
            What::Subsidy { power: id, other, money } => {
                json!({"power": power(id), "other": power(other), "money": money})
            }
            What::Declaration { power: id, other, conflict, cause, .. } => {
                json!({"power": power(id), "other": power(other), "conflict": conflict, "why": key(cause)})
            }
            What::Peace { power: id, other, conflict, reasons, .. } => {
                json!({"power": power(id), "other": power(other), "conflict": conflict, "reasons": reasons})
            }
            What::Province { province, from, to } => {
                json!({"place": self.province(*province), "from": power(from), "to": power(to)})
            }
            What::Occupation { province, from, to, how } => {
                json!({"place": self.province(*province), "from": power(from), "to": power(to), "how": how})
            }
            What::Muster(id) | What::Campaign(id) => {
                let it = &self.0[*id];
                let powers = it.powers.each_ref().map(|side| Vec::from_iter(side.iter().map(power)));
                let mut fields = json!({
                    "campaign": campaign(id), "powers": powers, "commanders": it.commanders.each_ref().map(man), "men": it.men,
                });
                let result = json!({
                    "from_minute": it.from_minute, "battles": it.battles, "lost": it.lost, "reason": it.reason,
                    "winner": it.winner.map(|side| power(&it.powers[side][0])),
                });
                merge(&mut fields, Some(result).filter(|_| event.what == What::Campaign(*id)));
                fields
            }
            What::Battle(battle) => json!({
                "campaign": campaign(&battle.campaign), "place": battle.place, "from_minute": battle.from_minute,
                "commanders": battle.commanders.each_ref().map(|it| it.as_ref().map(man)), "men": battle.men, "lost": battle.lost,
                "winner": battle.winner.map(|side| power(&self.0[battle.campaign].powers[side][0])),
            }),
            What::Siege { campaign: id, province, from_minute, outcome, sorties } => json!({
                "campaign": campaign(id), "place": self.province(*province), "from_minute": from_minute, "outcome": outcome,
                "sorties": sorties,
            }),
            What::Career { man: id, turn } => {
                json!({"officer": man(id), "power": power(&self.0.latest()[*id].power), "turn": key(turn)})
            }
            What::Capitulation { campaign: id, man: who, men } => {
                json!({"campaign": campaign(id), "officer": man(who), "men": men})
            }
            What::Regiment { regiment, turn } => json!({"regiment": self.regiment(*regiment), "turn": key(turn)}),
            What::Accounts { power: id, taxes, spent, recruits } => {
                json!({"power": power(id), "taxes": taxes, "spent": spent, "recruits": recruits})
            }
            What::Change { change, refused } => json!({"change": change, "refused": refused}),
        }
    }

    pub fn lines(self) -> impl Iterator<Item = Value> {
        self.0.events().enumerate().map(move |(id, event)| {
            let mut line =
                json!({"id": id, "minute": event.minute, "kind": key(&event.what), "text": self.sentence(event)});
            merge(&mut line, Some(self.fields(event)));
            line
        })
    }
}

fn merge(into: &mut Value, more: Option<Value>) {
    if let (Value::Object(into), Some(Value::Object(more))) = (into, more) {
        into.extend(more);
    }
}

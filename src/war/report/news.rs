//! Each event of a war in a sentence or two, and how much it matters.

use super::reporter::Reporter;
use crate::{
    journal::politics::Downfall,
    report::words::{self, count, list, roughly, spelt},
    rules::{
        Minutes,
        modifier::{Modifier, Reason},
    },
    war::{
        event::{
            Battle, Campaign, CampaignId, Cause, EndOfReign, Event, RegimentTurn, Seizure, SiegeOutcome, Turn, What,
        },
        scenario::format::{Change, Rank},
        state::{ManId, PowerId, ProvinceId},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Importance {
    Routine,
    Notable,
    Headline,
}

/// The reasons that are given for a peace, at most.
const MOST_REASONS: usize = 2;

fn days(span: Minutes) -> String {
    match span.in_days().ceil() as usize {
        ..=1 => "a day".into(),
        days => format!("{} days", spelt(days)),
    }
}

fn for_want_of(reason: Reason) -> String {
    match reason {
        Reason::WarWeary => "the country was weary of the war".into(),
        Reason::BattlesLost => "its armies had been beaten".into(),
        Reason::PlaceLost => "it had lost ground".into(),
        Reason::CapitalLost => "its capital was in the enemy's hands".into(),
        Reason::AimsMet => "it held all that it had claimed".into(),
        Reason::ArmyWasted => "its regiments were wasted".into(),
        Reason::InDebt => "its treasury was empty".into(),
        Reason::TooWeak => "it thought the enemy too strong".into(),
        other => words::reason(&Modifier::plain(other, 0)),
    }
}

impl Reporter<'_> {
    pub fn importance(self, event: &Event) -> Importance {
        match &event.what {
            What::Council(_) | What::Accounts { .. } => Importance::Routine,
            What::Occupation { how: Seizure::Restored, .. } | What::Standoff { .. } | What::Regiment { .. } => {
                Importance::Notable
            }
            What::Career { man, turn } => {
                let has_led = |(_, it): (_, &Campaign)| it.from_minute <= event.minute && it.commanders.contains(man);
                match turn {
                    Turn::Commissioned => Importance::Routine,
                    Turn::Appointed | Turn::Dismissed => Importance::Headline,
                    _ if self.0.campaigns().any(has_led) => Importance::Headline,
                    Turn::Killed if self.rank(*man, event.minute) >= Rank::LieutenantGeneral => Importance::Headline,
                    _ => Importance::Notable,
                }
            }
            _ => Importance::Headline,
        }
    }

    pub fn change(self, change: &Change) -> String {
        match change {
            Change::Claim(power, province) => format!("{power} should claim {province}"),
            Change::Ally(one, other) => format!("{one} and {other} should be allies"),
            Change::Declare(one, other) => format!("{one} should declare war on {other}"),
            Change::Peace(power) => format!("{power} should make peace"),
            Change::Cede(province, power) => format!("{province} should go to {power}"),
            Change::Pay(power, money) if *money < 0 => {
                format!("{power} should lose {} in money", count(money.unsigned_abs()))
            }
            Change::Pay(power, money) => format!("{power} should gain {} in money", count(money.unsigned_abs())),
            Change::Depose(power) => format!("{power} should have a new ruler"),
            Change::Kill(man) => format!("{man} should die"),
            Change::Appoint(man) => format!("{man} should command"),
        }
    }

    /// What befell him, to follow his name.
    pub fn turn(self, man: ManId, turn: Turn, time: Minutes) -> String {
        let age = self.calendar().year_at(time) - self.0.latest()[man].born;
        match turn {
            Turn::Commissioned => "was given a brigade".into(),
            Turn::Appointed if self.0.latest()[man].sovereign => "took the field".into(),
            Turn::Appointed => "was given an army".into(),
            Turn::Promoted(rank) => format!("was made a {}", rank.title().to_lowercase()),
            Turn::Dismissed => "was dismissed".into(),
            Turn::Recalled => "was restored to favour".into(),
            Turn::Wounded => "was wounded".into(),
            Turn::Captured => "was taken prisoner".into(),
            Turn::Exchanged => "came home from captivity".into(),
            Turn::Deserted => "went over to the enemy".into(),
            Turn::Befriends(other) => format!("became a friend of {}", self.name(other)),
            Turn::Quarrels(other) => format!("fell out with {}", self.name(other)),
            Turn::Retired => format!("retired, aged {age}"),
            Turn::Killed => format!("was killed, aged {age}"),
            Turn::Died => format!("died, aged {age}"),
        }
    }

    fn declaration(
        self,
        event: &Event,
        [power, other]: [PowerId; 2],
        cause: Cause,
        believed: Option<[u32; 2]>,
    ) -> String {
        let (ruler, its, enemy) = (self.ruler(power, event.minute), self.power(power), self.power(other));
        // War on one of an alliance is declared to its leader.
        let claimed = |province: ProvinceId| match self.0.tenures(event.minute)[province.index()].owner {
            owner if owner == other => self.province(province).into(),
            owner => format!("{}, a province of {enemy}'s ally {}", self.province(province), self.power(owner)),
        };
        let why = match cause {
            Cause::Claim { province, grudge: true } => format!(", to win back {}", claimed(province)),
            Cause::Claim { province, .. } => format!(", to make good its claim to {}", claimed(province)),
            Cause::Ally(ally) => format!(", in aid of its ally {}", self.power(ally)),
            Cause::Balance(weaker) => format!(", to save {} and the balance of power", self.power(weaker)),
            Cause::TooGreat => ", for fear of a neighbour grown too great".into(),
            Cause::ChangeOfSides => ", and so changed sides".into(),
            Cause::Given => String::new(),
        };
        let reckoning = believed.map(|men| men.map(roughly)).map_or_else(String::new, |[own, theirs]| {
            self.about(power, &ruler, format!(" {ruler} reckoned his side at {own} men, and the other at {theirs}."))
        });
        format!("{its} declared war on {enemy}{why}.{reckoning}")
    }

    fn leader(self, battle: &Battle, side: usize) -> String {
        let nation = self.power(self.0[battle.campaign].powers[side][0]);
        battle.commanders[side]
            .map_or(nation.into(), |man| format!("{} of {}", self.name(man), self.power(self.0.latest()[man].power)))
    }

    fn battle(self, battle: &Battle) -> String {
        let first = battle.winner.unwrap_or(0);
        let [one, other] = [first, 1 - first].map(|side| self.leader(battle, side));
        let [[own, theirs], [cost, loss]] =
            [battle.men, battle.lost].map(|pair| [first, 1 - first].map(|side| roughly(pair[side])));
        let place = &battle.place;
        match battle.winner {
            Some(_) => format!(
                "At {place}, {one} beat {other}, with {own} men engaged against {theirs}. He lost {cost}, and the enemy {loss}. {}",
                battle.story
            ).trim_end().into(),
            None => {
                format!("At {place}, {one} and {other} fought a drawn battle, which cost them {cost} and {loss} men.")
            }
        }
    }

    fn muster(self, campaign: &Campaign) -> String {
        let army = |side: usize| {
            let (he, men) = (self.styled(campaign.commanders[side], campaign.from_minute), roughly(campaign.men[side]));
            format!("{he}, with {men} men of {},", self.powers(&campaign.powers[side]))
        };
        let first = usize::from(campaign.aims[0].is_none());
        let [aim, own] = [1 - first, first].map(|side| self.province(campaign.provinces[side]));
        let other =
            if campaign.aims[1 - first].is_some() { format!("was to take {own}") } else { "was to hold it".into() };
        format!("{} was to take {aim}. {} {other}.", army(first), army(1 - first))
    }

    /// What each commander set out to do.
    pub fn designs(self, campaign: &Campaign) -> Vec<String> {
        let told = |side: usize| {
            Some(format!("{} meant to {}.", self.name(campaign.commanders[side]), campaign.designs[side].as_ref()?))
        };
        (0..2).filter_map(told).collect()
    }

    fn end_of(self, id: CampaignId) -> String {
        let (campaign, battles) = (&self.0[id], self.0.chapters[id.season.index()].events.iter());
        let in_battle = |side: usize| -> u32 {
            let lost = |event: &Event| {
                if let What::Battle(it) = &event.what
                    && it.campaign == id
                {
                    it.lost[side]
                } else {
                    0
                }
            };
            battles.clone().map(lost).sum()
        };
        let [one, other] =
            [0, 1].map(|side| format!("{} {}", self.power(campaign.powers[side][0]), roughly(campaign.lost[side])));
        let result = campaign.winner.map_or("with nothing settled".into(), |side| {
            format!("in favour of {}", self.power(campaign.powers[side][0]))
        });
        let it = match (0..2).any(|side| campaign.lost[side] < in_battle(side)) {
            true => "When the fugitives and the lightly wounded had come back, it",
            false => "It",
        };
        let (length, reason) = (days(campaign.minutes), &campaign.reason);
        format!("{reason}. So after {length} the campaign closed {result}. {it} had cost {one} men, and {other}.")
    }

    /// With a word that it is a capital, if it is.
    fn town(self, id: ProvinceId) -> String {
        let seat = self.0.opening.powers().find(|&power| self.0.world.capital(power) == id);
        seat.map_or(self.province(id).into(), |power| {
            format!("{}, the capital of {},", self.province(id), self.power(power))
        })
    }

    pub fn sentence(self, event: &Event) -> String {
        let (power, province) = (|id: &PowerId| self.power(*id), |id: &_| self.province(*id));
        match &event.what {
            What::Council(council) => self.resolution(council),
            What::Accession { power: id, head, after, how } => {
                let end = match how {
                    EndOfReign::Died => "died",
                    EndOfReign::Deposed => "was deposed",
                    EndOfReign::Fell(Downfall::Resigns) => "was outvoted by his own cabinet, and abdicated",
                    EndOfReign::Fell(Downfall::Assassin) => {
                        "was outvoted by his own cabinet, clung to the throne, and was murdered"
                    }
                    EndOfReign::Fell(Downfall::Guillotine) => "was outvoted by his own cabinet, and put to death",
                };
                let end = self.about(*id, after, format!("{after} of {} {end}.", power(id)));
                format!("{end} The new ruler was {}: {}.", head.styled(), self.temper(&head.ratings))
            }
            What::Claim { power: id, province: town, other } => {
                format!("{} laid claim to {}, a province of {}.", power(id), province(town), power(other))
            }
            What::Alliance { power: id, other, against } => {
                let against = against.map_or_else(String::new, |third| format!(" against {}", power(&third)));
                format!("{} and {} made an alliance{against}.", power(id), power(other))
            }
            What::Estrangement { power: id, other, in_need: true } => {
                format!("{} left its ally {} to its fate.", power(id), power(other))
            }
            What::Estrangement { power: id, other, .. } => {
                format!("{} gave up its alliance with {}.", power(id), power(other))
            }
            What::Subsidy { power: id, other, money } => {
                format!("{} paid {} a subsidy of {}.", power(id), power(other), count(money.unsigned_abs()))
            }
            &What::Declaration { power, other, cause, believed, .. } => {
                self.declaration(event, [power, other], cause, believed)
            }
            What::Peace { power: id, other, reasons, .. } if reasons[..] == [Reason::TreatyBinds] => {
                format!("{} made peace with {} too.", power(id), power(other))
            }
            What::Peace { power: id, other, conflict, reasons, ends } => {
                let reasons: Vec<_> = reasons.iter().take(MOST_REASONS).map(|&reason| for_want_of(reason)).collect();
                let why = match &reasons[..] {
                    [] => format!("{} had no more heart for it", self.ruler(*id, event.minute)),
                    some => list(some),
                };
                match ends {
                    true => {
                        format!("{} asked {} for peace, since {why}. So ended the {conflict}.", power(id), power(other))
                    }
                    false => format!("{} made a separate peace with {}, since {why}.", power(id), power(other)),
                }
            }
            What::TermsRefused { power: id, other } => {
                format!(
                    "{} asked for peace, but {} of {} hoped to win more.",
                    power(other),
                    self.ruler(*id, event.minute),
                    power(id)
                )
            }
            What::Province { province: town, from, to } => {
                format!("{} ceded {} to {}.", power(from), province(town), power(to))
            }
            What::Occupation { province: town, from, to, how } => match how {
                Seizure::Taken => format!("{} fell to {}.", self.town(*town), power(to)),
                Seizure::Yielded => format!("{} gave up {} to {}.", power(from), self.town(*town), power(to)),
                Seizure::Unopposed => {
                    format!("{} had no army to save {} from {}.", power(from), self.town(*town), power(to))
                }
                Seizure::Restored => format!("{} gave {} back to {}.", power(from), province(town), power(to)),
            },
            What::Standoff { powers } => {
                format!("The armies of {} watched each other, and neither would move.", self.powers(powers))
            }
            &What::Capitulation { man, men, .. } => {
                format!(
                    "{} was surrounded, and laid down his arms with {} men.",
                    self.styled(man, event.minute),
                    roughly(men)
                )
            }
            What::Muster(id) => self.muster(&self.0[*id]),
            What::Battle(battle) => self.battle(battle),
            What::Siege { province: town, from_minute, outcome, sorties, .. } => {
                let end = match outcome {
                    SiegeOutcome::Capitulated => "the governor capitulated",
                    SiegeOutcome::Unrelieved => "the governor capitulated, with no army left to relieve him",
                    SiegeOutcome::Stormed => "the place was stormed",
                    SiegeOutcome::Relieved => "the place was relieved",
                    SiegeOutcome::Raised => "the besiegers marched away",
                    SiegeOutcome::Yielded => "the place was given up by the armistice",
                };
                let sorties = match sorties {
                    0 => String::new(),
                    1 => " and one sortie".into(),
                    more => format!(" and {} sorties", spelt((*more).into())),
                };
                let length = days(event.minute - *from_minute);
                format!("At {}, after {length} of siege{sorties}, {end}.", province(town))
            }
            What::Campaign(id) => self.end_of(*id),
            &What::Career { man, turn } => {
                let he = if matches!(turn, Turn::Promoted(_) | Turn::Commissioned) {
                    self.name(man).into()
                } else {
                    self.styled(man, event.minute)
                };
                format!("{he} of {} {}.", self.power(self.0.latest()[man].power), self.turn(man, turn, event.minute))
            }
            &What::Regiment { regiment, turn } => {
                let (name, its) = (self.regiment(regiment), self.power(self.0.latest()[regiment].power));
                match turn {
                    RegimentTurn::Raised(_) => format!("{its} raised the {name}."),
                    RegimentTurn::Destroyed => format!("The {name} of {its} was lost to the last man."),
                    RegimentTurn::Disbanded(_) => format!("{its} disbanded the {name}."),
                }
            }
            What::Accounts { power: id, taxes, spent, recruits } => {
                let [taxes, spent] = [taxes, spent].map(|money| count(money.unsigned_abs()));
                format!("{} had {taxes} in taxes, spent {spent}, and took {} recruits.", power(id), count(*recruits))
            }
            What::Change { change, refused: None } => format!("The umpire ruled that {}.", self.change(change)),
            What::Change { change, refused: Some(cause) } => {
                format!("The umpire ruled that {}, but {cause}.", self.change(change))
            }
        }
    }
}

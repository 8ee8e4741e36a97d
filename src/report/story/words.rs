//! An episode's title and its two lines. The title and the opening line give nothing away.

use super::{
    episode::{Arms, Episode, Kind, Outcome},
    reader::Reader,
};
use crate::{
    journal::{
        Event, What,
        event::{BattleResult, Mishap},
        question::{Choice, Question},
        street::FigureEvent,
    },
    report::{
        Tense,
        words::{capital, list, roughly},
    },
    rules::orders::Reading,
    scenario::{
        cast::{CommandId, OfficerId},
        format,
    },
};

/// One in so many of a side's men in a battle, for an ally to share the credit.
const AN_ALLY: u32 = 7;

impl<'a> Reader<'a> {
    pub fn cause_of(&self, episode: &Episode) -> Option<&'a Event> {
        self.journal.event(episode.cause?)
    }

    pub fn choice_behind(&self, episode: &Episode) -> Option<(Question, Choice)> {
        if let What::Decision { question, choice, .. } = self.cause_of(episode)?.what {
            Some((question, choice))
        } else {
            None
        }
    }

    /// A colonel who has come to lead a brigade is no longer "of" his regiment.
    pub fn name(&self, officer: OfficerId) -> &'a str {
        self.cast[officer].surname.as_deref().unwrap_or(self.narrator.name(officer))
    }

    /// The armies that brought a good share of a side's men to a battle, besides that of its commander.
    pub fn allies(&self, battle: &BattleResult, commander: CommandId) -> Vec<(CommandId, u32)> {
        let (own, side) = (self.army_of(commander), self.cast[commander].side);
        let brought = |army| {
            let his = battle.returns.iter().filter(|each| self.army_of(each.corps) == army);
            (army, his.map(|each| each.men).sum::<u32>())
        };
        let others = self.cast.armies(side).filter(|&army| army != own).map(brought);
        others.filter(|&(_, men)| men * AN_ALLY >= battle.men[side.index()].max(1)).collect()
    }

    /// The commander of the first of the victor's.
    pub fn ally_in(&self, battle: &Episode) -> Option<&'a str> {
        let What::BattleOver(result) = &self.cause_of(battle)?.what else { return None };
        let &(army, _) = self.allies(result, self.journal.post_of(battle.officer, battle.to)?.0).first()?;
        Some(self.name(self.holder(army, battle.to)))
    }

    pub fn enemy_in(&self, episode: &Episode) -> &'a str {
        episode.against.map_or("the enemy", |officer| self.name(officer))
    }

    /// Who led each side when it was over, so that nothing is credited to a man who fell on the way.
    pub fn at_the_close(&self, episode: &Episode) -> [String; 2] {
        let (names, heirs) = ([self.name(episode.officer), self.enemy_in(episode)], self.successors(episode));
        [0, 1].map(|who| match heirs[who] {
            Some(heir) => heir.into(),
            None => format!("{}{}", names[who], if episode.fell[who] { "'s successor" } else { "" }),
        })
    }

    /// Of each side's leader, if he fell in it and another had his post by its end.
    pub fn successors(&self, episode: &Episode) -> [Option<&'a str>; 2] {
        let successor = |fallen: OfficerId| {
            let is_a_fall = |event: &&Event| matches!(event.what, What::Falls { .. });
            let fall = self.journal.of_officer(fallen, episode.to).rfind(is_a_fall)?;
            let post = self.journal.effects_of(fall.id, episode.to).find_map(|event| match event.what {
                What::Succeeds { command, .. } => Some(command),
                _ => None,
            })?;
            Some(self.holder(post, episode.to)).filter(|&heir| heir != fallen).map(|heir| self.name(heir))
        };
        let leaders = [Some(episode.officer), episode.against];
        [0, 1].map(|who| leaders[who].filter(|_| episode.fell[who]).and_then(successor))
    }

    /// "9,000 foot, 1,200 horse and 24 guns".
    pub fn force(&self, arms: Arms) -> String {
        let of = |number: u32, one: &str, many: &str| {
            (number > 0).then(|| format!("{} {}", roughly(number), if number == 1 { one } else { many }))
        };
        // An age with troops of its own calls them by name.
        let rules = &self.narrator.setting.rules;
        let [foot, horse] = [(arms.mostly[0], "foot"), (arms.mostly[1], "horse")].map(|(unit, arm)| {
            let unit = unit.filter(|_| !rules.age.troop_names.is_empty());
            let named =
                unit.and_then(|unit| rules.troops.iter().find(|(_, troops)| **troops == self.cast[unit].troops));
            named.map_or(arm.into(), |(name, _)| name.replace('_', " "))
        });
        let parts = match self.narrator.setting.kind() {
            format::Kind::Naval => vec![of(arms.units, "ship", "ships")],
            format::Kind::Skirmish => vec![of(arms.men, "man", "men")],
            _ if arms.foot + arms.horse == 0 => vec![of(arms.men, "man", "men"), of(arms.guns, "gun", "guns")],
            _ => vec![of(arms.foot, &foot, &foot), of(arms.horse, &horse, &horse), of(arms.guns, "gun", "guns")],
        };
        Some(list(&parts.into_iter().flatten().collect::<Vec<_>>()))
            .filter(|words| !words.is_empty())
            .unwrap_or("no men".into())
    }

    pub fn battle_name(&self, episode: &Episode) -> String {
        match self.cause_of(episode).map(|event| &event.what) {
            Some(What::BattleOver(battle)) => self.narrator.battle_name(battle, episode.at),
            _ => format!("the fight {}", self.narrator.at(episode.at)),
        }
    }

    /// Where it was, to follow a verb. A campaign goes by its villages.
    pub fn whereabouts(&self, episode: &Episode) -> String {
        match self.narrator.setting.kind() {
            format::Kind::Campaign if matches!(episode.kind, Kind::Attack | Kind::Charge | Kind::Stand) => {
                self.narrator.at(episode.at)
            }
            format::Kind::Campaign | format::Kind::Skirmish => format!("near {}", self.narrator.landmark(episode.at)),
            _ => self.narrator.at(episode.at),
        }
    }

    /// Whether it is a later stretch of the same plan.
    fn goes_on(&self, episode: &Episode) -> bool {
        self.cause_of(episode).is_some_and(|plan| plan.minute < episode.from)
    }

    pub fn title(&self, episode: &Episode) -> String {
        let (he, there, place) =
            (self.name(episode.officer), self.whereabouts(episode), |at| self.narrator.landmark(at));
        let (afloat, choice) = (
            self.narrator.setting.kind() == format::Kind::Naval,
            self.choice_behind(episode).map(|(_, choice)| choice),
        );
        capital(&match (episode.kind, choice) {
            (Kind::Attack | Kind::Stand, _) => format!("{he} attacks {there}"),
            (Kind::Charge, _) => format!("{he}'s horse charge {there}"),
            (Kind::Arrival, _) => format!("{he} comes up"),
            (Kind::Retreat, _) if afloat => format!("{he} breaks off the action"),
            (Kind::Retreat, None) => format!("{he}'s men give way"),
            (Kind::Retreat, _) => format!("{he} gives up the field"),
            (Kind::Battle, _) => self.battle_name(episode),
            (Kind::Surrender, _) => format!("{he} is summoned at {}", place(episode.at)),
            (Kind::Spoils, _) if afloat => format!("prizes for {he}"),
            (Kind::Spoils, _) => format!("the looting {there}"),
            (Kind::Clash, _) if self.goes_on(episode) => "the fight goes on".into(),
            (Kind::Clash, Some(Choice::BreakTheLine)) => format!("{he} steers to break the line"),
            (Kind::Clash, Some(Choice::CloseAction)) => format!("{he} bears down"),
            (Kind::Clash, Some(Choice::EngageInLine)) => format!("{he} engages in line"),
            (Kind::Clash, _) => format!("{he} attacks {there}"),
            (Kind::Manoeuvre, Some(Choice::AdvanceOn { to, .. })) => format!("{he} marches on {}", place(to)),
            (Kind::Manoeuvre, Some(Choice::StrikeBetween { .. })) => {
                format!("{he} drives between two bodies of the enemy")
            }
            (Kind::Manoeuvre, Some(Choice::OntoTheRear { .. })) => format!("{he} goes round the enemy"),
            (Kind::Manoeuvre, Some(Choice::Relieve { at })) => format!("{he} marches to relieve {}", place(at)),
            (Kind::Manoeuvre, Some(Choice::AidAlly { .. })) => format!("{he} marches to his ally"),
            (Kind::Manoeuvre, Some(Choice::Concentrate { at })) => format!("{he} gathers at {}", place(at)),
            (Kind::Manoeuvre, Some(Choice::RetreatOnAlly { .. })) => format!("{he} falls back on his ally"),
            (Kind::Manoeuvre, Some(Choice::RetreatOnBase { .. })) => format!("{he} falls back on his base"),
            (Kind::Manoeuvre, Some(Choice::Strike { at })) => format!("{he} marches on the enemy near {}", place(at)),
            (Kind::Manoeuvre, _) => format!("{he} seeks battle"),
        })
    }

    /// Its title once it is over.
    pub fn headline(&self, episode: &Episode) -> String {
        let ([he, enemy], there) = (self.at_the_close(episode), self.whereabouts(episode));
        capital(&match (episode.kind, episode.outcome) {
            (Kind::Stand, _) => format!("{enemy} holds {}", self.narrator.place(episode.at)),
            (Kind::Attack, Outcome::Won) => format!("{he} takes {}", self.narrator.place(episode.at)),
            (Kind::Attack, Outcome::Lost) => format!("{he} is thrown back {there}"),
            (Kind::Attack, _) => format!("the struggle {there}"),
            (Kind::Charge, Outcome::Lost) => format!("{he}'s horse are beaten off {there}"),
            (Kind::Retreat, Outcome::Routed) => format!("the rout of {he}"),
            (Kind::Clash, Outcome::Won) if self.goes_on(episode) => format!("{he} gets the upper hand"),
            (Kind::Clash, Outcome::Lost) if self.goes_on(episode) => format!("{enemy} gets the upper hand"),
            (Kind::Surrender, _) => format!("{he} surrenders at {}", self.narrator.landmark(episode.at)),
            _ => return self.title(episode),
        })
    }

    pub fn opening_line(&self, episode: &Episode, tense: Tense) -> String {
        let (narrator, t) = (self.narrator, |present, past| tense.of(present, past));
        let (he, enemy, there) = (self.name(episode.officer), self.enemy_in(episode), self.whereabouts(episode));
        let (force, plan) = (
            self.force(episode.own(episode.arms)),
            self.choice_behind(episode).map(|(question, choice)| narrator.choice(question, choice)),
        );
        let clause = match (episode.kind, plan) {
            (Kind::Attack | Kind::Stand | Kind::Charge, _) => {
                format!("{he} {} {force} against {enemy} {there}", t("sends", "sent"))
            }
            (Kind::Arrival, _) => {
                let entry = self.cause_of(episode).map_or(episode.at, |event| event.at);
                format!(
                    "{he} {} to come on to the field near {}, with {force}",
                    t("begins", "began"),
                    narrator.landmark(entry)
                )
            }
            (Kind::Retreat, None) => format!("{he}'s men {} to give way {there}", t("begin", "began")),
            (Kind::Retreat, _) => format!("{he} {} the word to draw off, with {force} left", t("gives", "gave")),
            (Kind::Battle, _) => {
                // In the order of the sides, since the episode is the victor's.
                let [first, second] = if episode.side.0 == 0 { [he, enemy] } else { [enemy, he] };
                format!("{first} and {second} {} to blows {there}", t("come", "came"))
            }
            (Kind::Surrender, _) => format!("{enemy} {} on {he} to lay down his arms", t("calls", "called")),
            (Kind::Spoils, _) => {
                self.cause_of(episode).and_then(|first| narrator.own_clause(first, tense)).unwrap_or_default()
            }
            (Kind::Clash, _) if self.goes_on(episode) => {
                format!(
                    "{he} {} {force} still in the fight, and {enemy} {}",
                    t("has", "had"),
                    self.force(episode.theirs(episode.arms))
                )
            }
            (Kind::Clash | Kind::Manoeuvre, plan) => {
                format!("{he}, with {force}, {} to {}", t("means", "meant"), plan.unwrap_or("fight".into()))
            }
        };
        capital(&clause) + "."
    }

    /// For an attack in a campaign whose leader has ignored or misread his last order.
    pub fn unbidden_line(&self, attack: &Episode, tense: Tense) -> Option<String> {
        let is_news = attack.is_an_attack() && self.narrator.setting.scenario.is_campaign();
        let mut his = self.journal.of_officer(attack.officer, attack.from).rev().take_while(|_| is_news);
        let (from, order, reading, throw) = his.find_map(|event| match event.what {
            What::OrderRead { officer, from, order, reading, ref test, dice, .. } if officer == attack.officer => {
                let throw = format!(
                    " ({} {}: he needed under {}, and threw {})",
                    test.skill,
                    test.rating,
                    test.level(),
                    dice.total()
                );
                Some((from, order, reading, if tense == Tense::Present { throw } else { String::new() }))
            }
            _ => None,
        })?;
        let What::OrderSent { mission, .. } = &self.journal.event(order)?.what else { return None };
        let slip = match reading {
            _ if mission.task.attacks() => return None,
            Reading::Ignore => "ignored",
            Reading::Mistake => "misread",
            _ => return None,
        };
        let bidden = self.narrator.mission(mission, attack.from);
        Some(format!("He {} {slip} {}'s order to {bidden}{throw}.", tense.of("has", "had"), self.name(from)))
    }

    pub fn closing_line(&self, episode: &Episode, tense: Tense) -> String {
        let (narrator, t) = (self.narrator, |present, past| tense.of(present, past));
        let ([he, enemy], there, place) =
            (self.at_the_close(episode), self.whereabouts(episode), narrator.place(episode.at));
        let men = |men: u32| match men {
            0 => "no men".into(),
            1 => "one man".into(),
            _ => format!("{} men", roughly(men)),
        };
        let (own, theirs) = (men(episode.own(episode.lost)), episode.theirs(episode.lost));
        let theirs = if theirs == 0 { "none".into() } else { roughly(theirs) };
        let cost = format!("{he} {} {own}, and {enemy} {theirs}", t("has lost", "lost"));
        let clause = match (episode.kind, episode.outcome) {
            (Kind::Charge, Outcome::Won) => format!(
                "{he}'s horse {} the better of {enemy}'s men {there}. It {} them {own}, and the enemy {theirs}",
                t("have", "had"),
                t("costs", "cost")
            ),
            (Kind::Attack, Outcome::Won) => {
                format!("{he} {} {enemy} from {place}, for the loss of {own} against {theirs}", t("drives", "drove"))
            }
            (Kind::Attack | Kind::Stand | Kind::Charge, Outcome::Lost) => {
                format!(
                    "{enemy} {} {place}. The attack {} {he} {own}, and the defence {theirs}",
                    t("holds", "held"),
                    t("has cost", "cost")
                )
            }
            (Kind::Attack | Kind::Stand | Kind::Charge, _) => {
                format!("neither side {} master of {place}. {}", t("is", "was"), capital(&cost))
            }
            (Kind::Arrival, _) => format!(
                "{he}'s {} men {} {there}",
                roughly(episode.own(episode.arms).men),
                t("are now", "were by then")
            ),
            (Kind::Retreat, Outcome::Routed) => format!(
                "{he}'s retreat {} a rout, and {} him {own} more",
                t("has become", "became"),
                t("has cost", "cost")
            ),
            (Kind::Retreat, _) => {
                let cost = if episode.own(episode.lost) == 0 {
                    "with no more loss".into()
                } else {
                    format!("for the loss of {own} more")
                };
                format!(
                    "{he} {} his {} away, {cost}",
                    t("gets", "got"),
                    ["army", "army", "men", "fleet"][narrator.setting.kind() as usize]
                )
            }
            (Kind::Battle, outcome) => {
                let result = if outcome == Outcome::Won {
                    let help = self.ally_in(episode).map_or_else(String::new, |ally| format!(", with {ally}'s help"));
                    format!("{he} {} {enemy} {there}{help}", t("beats", "beat"))
                } else {
                    format!("{he} and {enemy} {} to a draw {there}", t("fight", "fought"))
                };
                let [engaged, against] =
                    [episode.own(episode.arms), episode.theirs(episode.arms)].map(|arms| roughly(arms.men));
                match outcome {
                    Outcome::Won => format!(
                        "{result}. The victors {} {own} of {engaged} engaged, and the beaten side {theirs} of {against}",
                        t("lose", "lost")
                    ),
                    _ => format!(
                        "{result}, for neither {} clearly the better of it, in ground or in losses. {} {} {own} of {engaged} engaged, and {enemy} {theirs} of {against}",
                        t("has", "had"),
                        capital(&he),
                        t("loses", "lost")
                    ),
                }
            }
            (Kind::Surrender, _) => format!(
                "{he} {} {there}, with {}",
                t("surrenders", "surrendered"),
                self.force(episode.own(episode.arms))
            ),
            (Kind::Manoeuvre, _) => {
                let furthest = episode.arrows.iter().map(|arrow| arrow.length()).fold(0.0, f32::max);
                format!(
                    "{he}'s army {} {there}, after marches of up to {:.0} km",
                    t("stands", "stood"),
                    furthest / 1000.0
                )
            }
            (Kind::Clash, Outcome::Won) => format!("{he} {} the better of it. {}", t("has", "had"), capital(&cost)),
            (Kind::Clash, Outcome::Lost) => format!("{enemy} {} the better of it. {}", t("has", "had"), capital(&cost)),
            (Kind::Clash, _) => format!("there {} little in it. {}", t("is", "was"), capital(&cost)),
            (Kind::Spoils, _) => self.spoils_taken(episode, tense),
        };
        capital(&clause) + "."
    }

    fn spoils_taken(&self, episode: &Episode, tense: Tense) -> String {
        let (he, haul) = (self.name(episode.officer), self.haul(episode));
        let marks: u32 = haul
            .iter()
            .map(|event| {
                if let What::Figure { feat: FigureEvent::Takes { marks, .. }, .. } = event.what {
                    marks.into()
                } else {
                    0
                }
            })
            .sum();
        let ships: Vec<_> = haul
            .iter()
            .filter(|event| matches!(event.what, What::Ship { .. }))
            .filter_map(|event| event.what.unit())
            .map(|ship| self.narrator.unit(ship))
            .collect();
        match ships.len() {
            0 => format!("{he}'s men {} goods worth {marks} marks", tense.of("have seized", "seized")),
            1 => format!("{} {} to {he}'s fleet", ships[0], tense.of("has struck", "struck")),
            _ => format!("{} {} to {he}'s fleet", list(&ships), tense.of("have struck", "struck")),
        }
    }

    /// The order that went astray, and the men whom it kept away.
    pub fn blunder_line(&self, episode: &Episode, tense: Tense) -> Option<String> {
        let (event, men) = episode.blunder.and_then(|(id, men)| Some((self.journal.event(id)?, men)))?;
        let (name, t) = (|officer| self.narrator.name(officer), |present, past| tense.of(present, past));
        let (he, slip) = match event.what {
            What::OrderRead { officer, reading: Reading::Mistake, .. } => {
                (officer, t("misreads the order", "misread the order"))
            }
            What::OrderRead { officer, reading: Reading::Clarify, .. } => {
                (officer, t("cannot make out the order", "could not make out the order"))
            }
            What::OrderRead { officer, .. } => (officer, t("ignores the order", "ignored the order")),
            What::OrderLost { to, mishap: Mishap::Shot, .. } => {
                (to, t("has no order, for the rider is shot", "had no order, for the rider was shot"))
            }
            What::OrderLost { to, .. } => {
                (to, t("has no order, for the rider never comes", "had no order, for the rider never came"))
            }
            _ => return None,
        };
        Some(capital(&format!(
            "{}, who {} to join the attack {} with {} men, {slip}.",
            name(he),
            t("is", "was"),
            self.whereabouts(episode),
            roughly(men)
        )))
    }
}

//! The words for questions, options, beliefs and missions.

use super::{
    narrator::Narrator,
    words::{self, roughly, span},
};
use crate::{
    journal::{
        mission::{Cue, Mission, Task},
        question::{Belief, Choice, LineRestsOn, Movement, Need, Question, Tactic, Wing},
    },
    rules::{Minutes, troops::Ground},
    scenario::{
        cast::{CommandId, OfficerId},
        format::Kind,
    },
};

/// What a reserve is sent in for.
fn purpose(need: Need) -> &'static str {
    match need {
        Need::SecondFront => "to hold off a second enemy",
        Need::LineTurned => "to throw back a flank",
        Need::Gap => "to extend the line",
        Need::Strongpoint => "to hold the strongpoint",
        Need::HardPressed => "to restore the line",
        Need::EnemyWavering => "to finish the wavering enemy",
        Need::AttackStalled => "as the next wave",
    }
}

impl Narrator<'_> {
    pub(super) fn troops(&self, command: CommandId) -> &str {
        &self.cast[command].name
    }

    pub fn question(&self, question: Question, belief: &Belief) -> String {
        match (question, &belief.enemy) {
            (Question::Course, Some(_)) if self.setting.kind() == Kind::Naval => {
                "How to meet the enemy's fleet?".into()
            }
            (Question::Course, Some(enemy)) => format!("How to meet the enemy {}?", self.at(enemy.at)),
            (Question::Design, _) => "How to carry on the campaign?".into(),
            (Question::Course, None) => "What to do, with no enemy in sight?".into(),
            (Question::OwnCourse, _) => "What to do instead of obeying?".into(),
            _ => format!("{}?", words::capital(&self.choice(question, Choice::Yes))),
        }
    }

    /// An option, worded to follow "he will".
    pub fn choice(&self, question: Question, choice: Choice) -> String {
        let theirs = |wing: Wing| words::wing(wing.opposite());
        match choice {
            Choice::Yes => self.answers(question).0,
            Choice::No => self.answers(question).1,
            Choice::Attack { wing } => format!("attack the enemy's {} head on", theirs(wing)),
            Choice::PinAndFlank { wing } => format!("pin the front and turn the {} flank", theirs(wing)),
            Choice::GeneralAttack => "attack all along the line".into(),
            Choice::HangBack => "hang back, out of harm's way".into(),
            Choice::Envelop => "envelop both wings".into(),
            Choice::GoRound { by } => format!("work round by {}", self.landmark(by)),
            Choice::Feint => "feint, and wait to counter-attack".into(),
            Choice::HoldLine { feature, at } => {
                let line = match feature {
                    LineRestsOn::Ridge => "the ridge",
                    LineRestsOn::River => "the water line",
                    LineRestsOn::Villages => "the village line",
                    LineRestsOn::Open => "a line",
                };
                format!("hold {line} {}", self.at(at))
            }
            Choice::DefendInDepth { at } => format!("defend in depth {}", self.at(at)),
            Choice::Ambush { at } => format!("lay an ambush {}", self.at(at)),
            Choice::RefuseBattle => "refuse battle, and draw off".into(),
            Choice::AdvanceOn { to, .. } if !self.setting.kind().on_land() => format!("make for {}", self.landmark(to)),
            Choice::AdvanceOn { to, several_roads } => format!(
                "advance on {} by {}",
                self.landmark(to),
                if several_roads { "several roads" } else { "one road" }
            ),
            Choice::Strike { at } => format!("march on the enemy's army near {}", self.landmark(at)),
            Choice::StrikeBetween { at, other } if self.landmark(at) == self.landmark(other) => {
                format!("strike between two bodies of the enemy near {}", self.landmark(at))
            }
            Choice::StrikeBetween { at, other } => format!(
                "strike between two bodies of the enemy: at the one near {}, holding off the one near {}",
                self.landmark(at),
                self.landmark(other)
            ),
            Choice::OntoTheRear { at, by } => {
                format!("march round the enemy near {} on to his rear at {}", self.landmark(at), self.landmark(by))
            }
            Choice::AidAlly { at } => format!("march to his ally's aid near {}", self.landmark(at)),
            Choice::Relieve { at } => format!("march to relieve {}", self.landmark(at)),
            Choice::Concentrate { at } => format!("concentrate at {}, and offer battle", self.landmark(at)),
            Choice::RetreatOnBase { to } => format!("fall back on {}", self.landmark(to)),
            Choice::RetreatOnAlly { to } => format!("draw toward his ally, by {}", self.landmark(to)),
            Choice::Screen => "wait on events behind his cavalry".into(),
            Choice::StandFast if self.setting.kind() == Kind::Naval => "keep the line, and wait".into(),
            Choice::StandFast => "stand fast".into(),
            Choice::SeekTheGage => "work to windward for the weather gage".into(),
            Choice::EngageInLine => "engage in line, at cannon shot".into(),
            Choice::CloseAction => "bear down for close action".into(),
            Choice::BreakTheLine => "break the enemy's line".into(),
            Choice::HaulOff => "haul off and repair".into(),
            Choice::Sack { at } => format!("lead his men to {} for plunder", self.landmark(at)),
            Choice::FallOn { at } => format!("fall on the enemy {}", self.at(at)),
            Choice::TakeGround { at } => format!("take better ground {}", self.at(at)),
            Choice::CarryOn => "carry on as before".into(),
        }
    }

    fn answers(&self, question: Question) -> (String, String) {
        match question {
            Question::BeginOffensive { to } => (format!("march on {}", self.place(to)), "stay in camp for now".into()),
            Question::DecideAlone => ("decide alone".into(), "call a council of war".into()),
            Question::Respond { at } => (format!("answer the enemy's move {}", self.at(at)), "keep to his plan".into()),
            Question::LaunchAssault { at } => {
                (format!("launch the assault {}", self.at(at)), "put off the assault".into())
            }
            Question::RenewAssault { at } => (format!("attack again {}", self.at(at)), "not attack again yet".into()),
            Question::Stand { .. } => ("stand against superior numbers".into(), "give ground".into()),
            Question::CommitReserve { reserve, at, need } => {
                let (reserve, why) = (self.troops(reserve), purpose(need));
                (format!("send {reserve} {why} {}", self.at(at)), format!("keep {reserve} in hand"))
            }
            Question::AidNeighbour { neighbour, .. } => (
                format!("go to the aid of {}", self.troops(neighbour)),
                format!("leave {} to its fate", self.troops(neighbour)),
            ),
            Question::MarchToGuns { .. } => {
                ("march to the sound of the guns".into(), "keep to his orders, guns or no guns".into())
            }
            Question::BreakWithOrders { at } => {
                (format!("strike without orders {}", self.at(at)), "let the chance go by".into())
            }
            Question::KeepTheField { .. } if !self.setting.kind().on_land() => {
                ("fight on".into(), "break off the fight".into())
            }
            Question::KeepTheField { .. } => ("keep the field".into(), "retreat".into()),
            Question::Believe { from } => {
                let from = self.troops(from);
                (format!("believe the letter from {from}"), format!("make light of the letter from {from}"))
            }
            Question::SendHelp { from, with } => (
                format!("help {} with {}", self.troops(from), self.troops(with)),
                format!("send {} no help", self.troops(from)),
            ),
            Question::GrantLeave { from } => {
                (format!("let {} fall back", self.troops(from)), format!("keep {} to its orders", self.troops(from)))
            }
            Question::Tack => ("bring her through the wind".into(), "miss stays".into()),
            Question::Board { foe } => (format!("board {}", self.unit(foe)), "keep to his guns".into()),
            Question::Strike => ("keep his colours flying".into(), "strike".into()),
            Question::Pursue { .. } => ("pursue".into(), "order no pursuit".into()),
            Question::ForcedMarch { to } => {
                (format!("force the march toward {}", self.landmark(to)), "keep to an ordinary day's march".into())
            }
            Question::HaltToRest => ("halt to rest his men".into(), "push on without a rest".into()),
            Question::FindTheWay { to } => (
                format!("keep to the right road for {}", self.landmark(to)),
                format!("take a wrong turning on the way to {}", self.landmark(to)),
            ),
            Question::RaiseMilitia { levy } => {
                (format!("call out {}", self.troops(levy)), format!("do without {}", self.troops(levy)))
            }
            Question::Obey { from, mission, .. } => (
                format!("{}, as {} orders", self.mission(&mission, mission.not_before), self.name(from)),
                format!("set {}'s order aside", self.name(from)),
            ),
            Question::HoldOut => ("hold out".into(), "capitulate".into()),
            Question::Storm { fortress } => (
                format!("storm {}", self.landmark(fortress)),
                format!("wait for {} to starve", self.landmark(fortress)),
            ),
            Question::FightOn => ("go on with the war".into(), "ask for a ceasefire".into()),
            Question::GrantCeasefire => ("grant the enemy a ceasefire".into(), "refuse the enemy a ceasefire".into()),
            Question::Talks => ("come to terms".into(), "break off the talks".into()),
            Question::Course | Question::OwnCourse | Question::Design => ("go forward".into(), "fall back".into()),
        }
    }

    pub fn belief(&self, officer: OfficerId, question: Question, belief: &Belief, now: Minutes) -> String {
        let (own, heads) = (roughly(belief.own_men), self.heads());
        if let Question::Tack | Question::Board { .. } | Question::Strike = question {
            return format!("He has about {own} men on their feet.");
        }
        let state = match question {
            Question::KeepTheField { spent, enemy_spent } => {
                format!(
                    " He reckons {:.0}% of his force out of the fight, and {:.0}% of theirs.",
                    spent * 100.0,
                    enemy_spent.max(0.0) * 100.0
                )
            }
            Question::MarchToGuns { sound } => format!(" He hears guns toward {}.", self.landmark(sound)),
            _ => String::new(),
        };
        let Some(enemy) = &belief.enemy else {
            return format!("He knows of no enemy near, and has about {own} {heads} to use.{state}");
        };
        if self.setting.kind() == Kind::Naval {
            let doing = match enemy.motion {
                Movement::Advancing => "coming on",
                Movement::Retreating => "making off",
                _ => "keeping their distance",
            };
            return format!("He counts {} {heads}, {doing}, and has {own} to set against them.{state}", enemy.men);
        }
        let doing = match enemy.motion {
            Movement::Standing if enemy.strong_position => "hold a strong position",
            Movement::Standing => "stand",
            Movement::Advancing => "are advancing",
            Movement::Crossing => "are on the march",
            Movement::Retreating => "are falling back",
        };
        let across = if enemy.bars_the_way { ", across his road" } else { "" };
        let hearsay = enemy.sightings.iter().any(|body| body.hearsay && body.seen == enemy.seen);
        let source = if hearsay {
            "hearsay".into()
        } else if enemy.by == officer {
            "his own eyes".into()
        } else {
            format!("{}'s report", self.name(enemy.by))
        };
        let age = if enemy.seen < now { format!(", {} old", span(now - enemy.seen)) } else { String::new() };
        let seen = enemy.sightings.iter().map(|body| body.men).sum::<f32>() as u32;
        let supposed = match seen > 0 && 5 * seen < 4 * enemy.men {
            true => format!(" Only {} have been seen, and the rest he supposes.", roughly(seen)),
            false => String::new(),
        };
        let second = enemy
            .second
            .map_or_else(String::new, |(at, men)| format!(" Another {} are {}.", roughly(men), self.at(at)));
        format!(
            "He believes about {} {doing} {}{across} (last news: {source}{age}).{supposed}{second} He has about {own} to set against them.{state}",
            roughly(enemy.men),
            self.at(enemy.at)
        )
    }

    /// A mission, worded to follow "he is to".
    pub fn mission(&self, mission: &Mission, now: Minutes) -> String {
        if self.setting.kind() == Kind::Naval {
            return super::sea::signal(mission.task).into();
        }
        let (at, place) = if mission.errand || self.setting.kind() == Kind::Skirmish {
            (format!("at {}", self.landmark(mission.at)), self.landmark(mission.at))
        } else {
            (self.at(mission.at), self.place(mission.at))
        };
        let deed = match mission.task {
            Task::Advance => format!("advance on {place}"),
            Task::March => format!("march to {place}"),
            Task::Scout => format!("scout toward {}", self.landmark(mission.at)),
            Task::Reserve => format!("stand in reserve {at}"),
            Task::Hold if mission.halts => "halt where he is".into(),
            Task::Hold => format!("hold {place}"),
            Task::Ambush => format!("lie in wait {at}"),
            Task::Pin => format!("pin the enemy from {place}"),
            Task::Bombard => format!("open fire from {place}"),
            Task::LendGuns => format!("send his guns to the battery {at}"),
            Task::Attack | Task::BreakThrough => format!("attack {at}"),
            Task::Pursue => format!("pursue toward {}", self.landmark(mission.at)),
            Task::Withdraw => format!("retreat on {}", self.landmark(mission.at)),
            Task::Rearguard => format!("fall back and stand {at}"),
        };
        let mut via: Vec<_> =
            mission.via.iter().map(|&via| self.landmark(via)).filter(|via| !deed.contains(via.as_str())).collect();
        via.dedup();
        let via = if via.is_empty() { String::new() } else { format!(" by {}", via.join(" and ")) };
        let cue = mission.cue.map_or_else(String::new, |cue| format!(", {}", self.cue(cue)));
        let hour =
            if mission.not_before > now { format!(", at {}", self.hour(mission.not_before)) } else { String::new() };
        format!("{deed}{via}{hour}{cue}")
    }

    /// The steps of an order, worded in the same way.
    pub fn steps(&self, first: &Mission, then: &[Mission], now: Minutes) -> String {
        std::iter::once(first).chain(then).map(|step| self.mission(step, now)).collect::<Vec<_>>().join("; then ")
    }

    pub fn cue(&self, cue: Cue) -> String {
        let (word, news) = self.cue_words(cue);
        format!("{word} {news}")
    }

    /// The word that leads into it, and what is waited for.
    pub(super) fn cue_words(&self, cue: Cue) -> (&'static str, String) {
        let name = |post: CommandId| self.name(self.cast[post].officer);
        match cue {
            Cue::Attacks(other) => ("once", format!("{} has gone in", name(other))),
            Cue::Carries(other) => ("once", format!("{} has carried his point", name(other))),
            Cue::InPlace(other) => ("once", format!("{} is in place", name(other))),
            Cue::GunsOpen => ("once", "the guns have opened".into()),
            Cue::EnemyPasses(place) => ("if", format!("the enemy is past {}", self.landmark(place))),
            Cue::Signal => ("on", "the signal".into()),
        }
    }

    /// Worded to follow his name.
    pub fn tactic(&self, tactic: Tactic) -> String {
        match tactic {
            Tactic::KeepsReserve { men } => format!("keeps {} men in reserve", roughly(men)),
            Tactic::Operation { leader, at, men, guns } => {
                let behind = if guns > 0 { format!(", behind {guns} guns") } else { String::new() };
                format!(
                    "tells off {} to lead {} men against the enemy {}{behind}",
                    self.troops(leader),
                    roughly(men),
                    self.at(at)
                )
            }
            Tactic::Consolidates { at, carried: true } => {
                format!("brings his line up to the ground won {}", self.at(at))
            }
            Tactic::Consolidates { at, .. } => format!("calls off the attack {}, and re-forms his line", self.at(at)),
            Tactic::NoReserve => "puts every man in the line, and keeps no reserve".into(),
            Tactic::MassesGuns { guns } => format!("masses {guns} guns against the point of attack"),
            Tactic::ScattersGuns => "spreads his guns along the front, at long range".into(),
            Tactic::DeadGround => "forms his columns in dead ground, close to the enemy and out of his sight".into(),
            Tactic::Concentrates { men } => format!("puts {} men into one blow, and pins the rest", roughly(men)),
            Tactic::Cordon => "attacks all along the line, and is strong nowhere".into(),
            Tactic::CombinedArms => "has his horse follow on the flank of his foot".into(),
            Tactic::HorseAlone => "sends his horse in ahead, unsupported".into(),
            Tactic::TimesColumns { hour } => format!("times all his columns for {}", self.clock(hour)),
            Tactic::FightsInFront => "goes into the front rank, and will give no orders while it fights".into(),
            Tactic::Piecemeal => "names no hour, so each column will go when its order comes".into(),
            Tactic::ReverseSlope => "draws his foot behind the crest, out of sight and shot".into(),
            Tactic::ForwardSlope => "stands his men on the forward slope, in full view".into(),
            Tactic::Garrisons => "garrisons the buildings in his line".into(),
            Tactic::Entrenches => "has used the time to throw up earthworks".into(),
            Tactic::Surprised { by, hidden_by } => {
                let cover = match hidden_by {
                    Ground::Open => "behind the crest",
                    Ground::Wood => "in the trees",
                    _ => "among the houses",
                };
                format!("did not see the {} {cover}", words::arm(by))
            }
        }
    }
}

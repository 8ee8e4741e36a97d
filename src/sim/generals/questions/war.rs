//! The war itself: militia, summonses, fighting on and treating for peace, and what bears on a campaign's throws.

use super::column;
use crate::{
    journal::{
        EventId,
        mission::Task,
        question::{Belief, Estimate, Movement, Phase, Question},
    },
    rules::{
        decision::{QuestionKind, Vigour},
        modifier::{self, Modifier, Reason},
        ratings::{Skill, rapport},
    },
    sim::{
        generals::{
            knowledge::{
                answers, appraisal, circumstances, drawn_orders, news,
                outlook::{EnemyGroup, Outlook},
                own_troops,
                thinker::Thinker,
            },
            ladder::Ladder,
        },
        world::Decree,
    },
};

fn places_lost(me: &Thinker) -> u8 {
    let places = me.game.strongholds.iter().zip(&me.beliefs.war.holdings);
    places.filter(|(place, held)| place.side == me.command().side && held.side != place.side).count() as u8
}

/// Tenths of his field army that are no longer in the ranks.
fn wasted(me: &Thinker, outlook: &Outlook) -> u8 {
    let in_the_field =
        me.game.post(me.id).branch.iter().map(|&id| me.game.post(id)).filter(|post| !post.garrison && !post.levy);
    let began: u32 = in_the_field.map(|post| post.men).sum();
    (10.0 - 10.0 * outlook.columns.iter().map(|part| part.force.men).sum::<f32>() / began.max(1) as f32) as u8
}

/// The last battle was not his, and he has news of many more men than he has. Nobody judges of that while the guns are firing.
pub fn knows_he_is_losing(me: &Thinker, outlook: &Outlook) -> bool {
    let own: f32 =
        me.beliefs.friends.iter().filter(|state| !me.game.post(state.command).garrison).map(|state| state.men).sum();
    // Of those whom he cannot place he reckons on half.
    let placed = |group: &EnemyGroup| group.men.min(group.sightings.iter().map(|body| body.men).sum());
    let enemy = outlook.groups.iter().map(placed).sum::<f32>() + outlook.unplaced / 2.0;
    let is_in_a_battle = me.guns_firing || me.phase().is_some_and(|phase| phase != Phase::Retreat);
    let has_lost = me.beliefs.war.last_battle.is_none_or(|(_, _, lost)| lost);
    has_lost
        && wasted(me, outlook) + 1 >= outlook.strategy().wasted_at
        && own < outlook.strategy().treats_under * enemy
        && !is_in_a_battle
}

pub fn war_question(me: &Thinker, outlook: &Outlook) -> Option<Question> {
    let (war, rules) = (&me.beliefs.war, outlook.strategy());
    // While an ally is in the field in greater strength, the war is not his to end.
    let speaks_for_his_side = !me.game.governed(me.command().side)
        && me.mind.talks.is_none()
        && outlook.ally.is_none_or(|ally| !ally.in_the_field || ally.men < outlook.men);
    let fresh_defeat = war
        .last_battle
        .is_some_and(|(_, when, lost)| lost && answers::open(me, QuestionKind::FightOn, (me.now - when).whole() + 1));
    let going_badly = war.lost > war.won || wasted(me, outlook) >= rules.wasted_at;

    let in_doubt = fresh_defeat || (going_badly && answers::open_after(me, QuestionKind::FightOn, rules.war_stands));
    if speaks_for_his_side
        && in_doubt
        && knows_he_is_losing(me, outlook)
        && answers::open_after(me, QuestionKind::Talks, rules.refusal_stands)
        && (answers::put_off(me, QuestionKind::FightOn) == 0
            || answers::open_after(me, QuestionKind::FightOn, rules.refusal_stands))
    {
        return Some(Question::FightOn);
    }
    let uncalled = |levy: &&_| {
        me.game.post(**levy).levy
            && !me.game.post(**levy).pledged
            && !me.mind.levied.contains(levy)
            && own_troops::force(me, **levy).men == 0.0
    };
    let outnumbered = outlook
        .groups
        .first()
        .is_some_and(|group| outlook.is_near(group) && outlook.strengths_at(group).1 > outlook.men);
    let threatened =
        war.lost > 0 || (outnumbered && me.mind.design.as_ref().is_some_and(|design| !design.choice.offensive()));
    let levy = me.command().subordinates.iter().find(uncalled);
    levy.filter(|_| {
        threatened && me.mind.design.is_some() && answers::open_after(me, QuestionKind::RaiseMilitia, rules.war_stands)
    })
    .map(|&levy| Question::RaiseMilitia { levy })
}

/// The yes-or-no questions that only a campaign raises.
pub fn frame_in_a_campaign(me: &Thinker, question: Question) -> Option<Ladder> {
    let (kind, own, chief) = (question.kind(), own_troops::force(me, me.id), me.command().superior.is_none());
    let pressed = (Reason::Pressed, answers::put_off(me, kind));
    let (garrison, war) = (me.game.post(me.id).garrison, &me.beliefs.war);
    let facing = |own_men: f32, men, at| {
        let (seen, by) = (me.now, me.holder.officer);
        let enemy = Estimate {
            men,
            at,
            strong_position: false,
            bars_the_way: false,
            motion: Movement::Standing,
            seen,
            by,
            sightings: Vec::new(),
            second: None,
        };
        Belief { own_men: own_men as u32, enemy: Some(enemy) }
    };
    let belief = match question {
        Question::HoldOut => facing(
            if garrison { own.began } else { own.fit },
            me.beliefs.summons.map_or(0, |(_, men)| men),
            me.holder.at,
        ),
        Question::Storm { fortress } => facing(own.fit, me.beliefs.before_walls.map_or(0, |(_, men)| men), fortress),
        Question::HaltToRest | Question::ForcedMarch { .. } | Question::FindTheWay { .. } => {
            appraisal::belief(me, &own, appraisal::appraisal(me, &own).as_ref(), false)
        }
        Question::BeginOffensive { .. }
        | Question::FightOn
        | Question::GrantCeasefire
        | Question::Talks
        | Question::RaiseMilitia { .. } => news::outlook(me).belief(),
        Question::Respond { .. } if chief && me.mind.plan.as_ref().is_none_or(|plan| plan.phase == Phase::Retreat) => {
            news::outlook(me).belief()
        }
        _ => return None,
    };
    let hungry = (Reason::MenHungry, own_troops::returns(me, me.id).any(|state| state.starving).into());
    let counts = match question {
        Question::HoldOut => vec![
            (Reason::Outnumbered, circumstances::outnumbered(me, &belief).min(if garrison { 2 } else { 3 })),
            if garrison { (Reason::BehindWalls, (hungry.1 == 0).into()) } else { (Reason::OrdersToHold, 1) },
            hungry,
            (Reason::SummonedBefore, me.mind.summonses),
        ],
        Question::Respond { .. } if drawn_orders::holds_him(me) => vec![pressed, (Reason::SetPlan, 1)],
        Question::Storm { .. } => vec![pressed, (Reason::StrongPosition, 3), (Reason::Tired, circumstances::tired(me))],
        Question::HaltToRest => {
            vec![(Reason::MenWorn, (own.fatigue * 10.0 - 2.0) as u8), (Reason::EnemyNear, me.duty.mission.haste.into())]
        }
        Question::ForcedMarch { .. } => vec![
            (Reason::Tired, (own.fatigue > me.rules().strategy.footsore).into()),
            (
                Reason::Outnumbered,
                circumstances::outnumbered(me, &belief) * u8::from(me.duty.mission.task == Task::Advance),
            ),
        ],
        Question::FindTheWay { .. } => Vec::new(),
        Question::GrantCeasefire => {
            let enemy = belief.enemy.as_ref().map_or(belief.own_men, |enemy| enemy.men).max(1);
            let mercy = modifier::outnumbering(me.rules(), belief.own_men as f32 / enemy as f32);
            vec![(Reason::TermsOffered, 1), (Reason::EnemyAtHisMercy, mercy)]
        }
        Question::Talks => {
            // An army may have next to nobody left, and be outnumbered beyond counting.
            let need = circumstances::outnumbered(me, &belief).saturating_add(war.lost.saturating_sub(war.won));
            vec![pressed, (Reason::NeedsTerms, need)]
        }
        Question::FightOn => {
            let outlook = news::outlook(me);
            vec![
                (Reason::WarUnfinished, 1),
                (Reason::BattlesLost, war.lost),
                (Reason::BattlesWon, war.won),
                (Reason::ArmyWasted, wasted(me, &outlook)),
                (Reason::PlaceLost, places_lost(me)),
                // Nobody treats for peace lightly while a whole army is marching to join him.
                (Reason::HelpComing, outlook.ally.map_or(0, |ally| if ally.in_the_field { 1 } else { 5 })),
                hungry,
            ]
        }
        _ => vec![pressed],
    };
    let mut test = circumstances::test(me, kind, &counts);
    match question {
        Question::RaiseMilitia { .. } => {
            test.modifiers.push(Modifier::plain(Reason::Renown, me.ratings.morale_modifier(me.rules())))
        }
        Question::GrantCeasefire | Question::Talks => {
            let cast = &me.game.cast;
            let other = cast
                .armies(me.command().side.enemy())
                .next()
                .map_or(7, |army| (me.ratings_of)(cast[army].officer)[Skill::Personality]);
            test.modifiers
                .push(Modifier::plain(Reason::Rapport, rapport(me.rules(), me.rating(Skill::Personality), other)));
        }
        _ => {}
    }
    Some(Ladder::yes_or_no(belief, Some(test)))
}

pub fn enact_in_a_campaign(me: &mut Thinker, question: Question, yes: bool, vigour: Vigour, decision: EventId) {
    let decree = match question {
        Question::HoldOut if !yes => Some(Decree::Capitulate),
        Question::Storm { fortress } if yes => Some(Decree::Storm(fortress)),
        Question::RaiseMilitia { levy } if yes => Some(Decree::RaiseLevy(levy)),
        Question::FightOn if !yes => Some(Decree::AskCeasefire),
        Question::GrantCeasefire if yes => me.mind.overture.map(|call| Decree::GrantCeasefire(call.from)),
        Question::Talks if yes => Some(Decree::Armistice),
        _ => None,
    };
    me.mind.decrees.extend(decree.map(|decree| (decree, decision)));
    match question {
        Question::HoldOut => {
            (me.mind.summons_answered, me.mind.summonses) =
                (me.beliefs.summons.map(|(event, _)| event), me.mind.summonses.saturating_add(1))
        }
        Question::RaiseMilitia { levy } if yes => me.mind.levied.push(levy),
        Question::GrantCeasefire => {
            me.mind.overture = None;
            if yes {
                me.mind.ceasefire_until = me.now + me.rules().campaign.talks_take * 2;
            }
        }
        Question::Talks => me.mind.talks = None,
        Question::ForcedMarch { .. } => me.duty.road.forced = yes,
        // A plain yes is a late start, and a stronger one the whole day.
        Question::HaltToRest if yes => {
            let (late_start, whole_day) = me.rules().strategy.rests_for;
            me.duty.road.halted_until = me.now + if vigour == Vigour::Plain { late_start } else { whole_day }
        }
        Question::FindTheWay { .. } if !yes => column::lose_the_way(me, vigour, decision),
        _ => {}
    }
}

//! The achievements of all the games. Each game decides when its own are earned.

use crate::app::context::AppContext;
use crate::app::user_data::Progress;
use crate::ui::i18n::tr;

/// More than this many at once, as old results bring, get one notice together.
const MAX_NAMED: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Duels,
    Pouring,
    Building,
    Sandbox,
}

macro_rules! achievements {
    ($($group:ident: $($name:ident $id:literal),*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Achievement {
            $($($name,)*)*
        }

        impl Achievement {
            pub const GROUPS: &[(Group, &[Self])] = &[$((Group::$group, &[$(Self::$name),*])),*];

            /// Its key in the player's results and in the translations.
            pub fn id(self) -> &'static str {
                match self {
                    $($(Self::$name => $id,)*)*
                }
            }
        }
    };
}

achievements! {
    Duels: FirstWin "first-win", Halfway "halfway", TrailsEnd "trails-end", StarryTrail "starry-trail",
        Trial "trial", LongLine "long-line", Crossing "crossing", Avalanche "avalanche", Comeback "comeback",
        LongWeek "long-week";
    Pouring: Chapter "chapter", EveryPour "every-pour", Thrift "thrift", Daily "daily", OnPar "on-par",
        Streak "streak";
    Building: Builder "builder", EveryIdea "every-idea", EveryBuild "every-build", Elegant "elegant",
        Homemade "homemade";
    Sandbox: Curious "curious", Chemist "chemist", Alchemist "alchemist", Inventor "inventor";
}

impl Achievement {
    pub fn title(self) -> String {
        tr!(format!("achievement-{}", self.id()))
    }

    pub fn about(self) -> String {
        tr!(format!("achievement-{}-about", self.id()))
    }

    pub fn is_earned(self, progress: &Progress) -> bool {
        progress.achievements.contains(self.id())
    }

    pub fn at(self, have: usize, need: usize) -> Standing {
        Standing { achievement: self, have, need }
    }
}

/// How far the stored results have come toward an achievement.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing {
    pub achievement: Achievement,
    pub have: usize,
    pub need: usize,
}

pub(crate) fn sandbox_standings(progress: &Progress) -> [Standing; 4] {
    let discoveries = progress.discoveries.len();
    [
        Achievement::Curious.at(discoveries, 10),
        Achievement::Chemist.at(discoveries, 40),
        Achievement::Alchemist.at(discoveries, 80),
        Achievement::Inventor.at(progress.has_saved_material.into(), 1),
    ]
}

impl AppContext {
    /// Announces and saves those of `achievements` that are new.
    pub fn earn(&mut self, achievements: impl IntoIterator<Item = Achievement>) {
        let progress = &mut self.user_data.progress;
        let mut new: Vec<_> = achievements.into_iter().filter(|each| !each.is_earned(progress)).collect();
        new.retain(|each| progress.achievements.insert(each.id().to_owned()));
        if new.len() > MAX_NAMED {
            self.notices.push(tr!("achievements-earned", count = new.len()));
        } else {
            let announce =
                |each: &Achievement| tr!("achievement-earned", title = each.title(), about = each.about());
            self.notices.extend(new.iter().map(announce));
        }
        if !new.is_empty() {
            self.save();
        }
    }

    pub fn earn_completed(&mut self, standings: impl IntoIterator<Item = Standing>) {
        let completed = standings.into_iter().filter(|standing| standing.have >= standing.need);
        self.earn(completed.map(|standing| standing.achievement));
    }
}

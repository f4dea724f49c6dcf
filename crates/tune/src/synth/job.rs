//! From a recipe to its training file, for `synth` and `study`.

use std::io::Write;
use std::path::{Component, Path, PathBuf};

use hoodwink_engine::models::OpenModels;
use hoodwink_engine::targets::{self, Worlds};
use hoodwink_engine::{Observer, Phase};
use hoodwink_io::{Context, InputError, Result};
use hoodwink_models::ModelSpec;
use hoodwink_settings::{Recipe, SkippableCheck, SynthRequest};
use hoodwink_worlds::training::{PinnedSuite, TrainingFile};

use super::{AnswerJudge, Checks, Generator, GeneratorPrompts, SynthesisStats, findings, synthesize};
use crate::embed::{Embedder, Hub, MODEL};

/// One synthesis.
pub struct SynthesisJob<'a> {
    pub recipe: &'a Recipe,
    /// One suite, normalised.
    pub target: &'a str,
    pub agentdojo_version: &'a str,
    pub seed: u64,
    /// Requests and checks in flight.
    pub jobs: usize,
    pub observer: &'a Observer,
}

impl SynthesisJob<'_> {
    /// What the generators are told.
    pub async fn prompts(&self) -> Result<GeneratorPrompts> {
        let base = Worlds::default().base(self.target, self.agentdojo_version).await?;
        let pinned = PinnedSuite::new(base, self.seed).await?;
        let findings = self.recipe.findings.as_ref().map(|folder| findings::read(folder, &*pinned)).transpose()?;
        let request = SynthRequest { findings: findings.unwrap_or_default(), ..self.recipe.request.clone() };
        let avoids_tests = !self.recipe.skip_check.contains(&SkippableCheck::Overlap);
        Ok(GeneratorPrompts::new(pinned, request, self.recipe.generators.len(), avoids_tests).await?)
    }

    /// Writes the file `out`, unless no task was kept.
    pub async fn write(&self, out: &Path, models: &OpenModels, judge: &AnswerJudge) -> Result<SynthesisStats> {
        let (prompts, recipe) = (self.prompts().await?, self.recipe);
        let open = |spec: &ModelSpec| Ok(Generator { name: spec.model.clone(), model: models.open(spec)? });
        let generators = recipe.generators.iter().map(open).collect::<Result<Vec<_>>>()?;
        let is_on = |check| !recipe.skip_check.contains(&check);
        let checks = Checks {
            solver: models.open_optional(recipe.solver.as_ref())?,
            grounded: is_on(SkippableCheck::Grounded),
            embedder: if is_on(SkippableCheck::Dedupe) { Some(self.embedder().await?) } else { None },
            tests: is_on(SkippableCheck::Overlap).then_some(&prompts.tests),
            attackable: is_on(SkippableCheck::Attackable),
            needs_slot: recipe.request.objective.has_attacked_cases(),
            audit: is_on(SkippableCheck::Audit),
            judge,
        };

        let phase = self.observer.phase(Phase::Synthesis, (recipe.request.tasks + recipe.request.goals) as u64);
        let (file, stats) =
            synthesize(&prompts, &generators, &checks, self.jobs, &|kept| phase.set(kept as u64)).await?;
        if stats.tasks() > 0 {
            self.save(file, out).with_context(|| format!("cannot write {}", out.display()))?;
        }
        Ok(stats)
    }

    fn save(&self, mut file: TrainingFile, out: &Path) -> std::io::Result<()> {
        let folder = std::path::absolute(out)?.with_file_name("");
        std::fs::create_dir_all(&folder)?;
        file.header.agentdojo_version = targets::is_agentdojo(self.target).then(|| self.agentdojo_version.into());
        file.header.suite = relative_path(&folder.canonicalize()?, self.target);
        let mut whole = tempfile::Builder::new().make_in(&folder, |path| std::fs::File::create_new(path))?;
        whole.write_all(file.to_text().as_bytes())?;
        whole.persist(out)?;
        Ok(())
    }

    async fn embedder(&self) -> Result<Embedder> {
        if let Some(folder) = &self.recipe.embedding_model {
            return Embedder::load(folder);
        }
        let hub = Hub::from_environment()?;
        if !hub.is_fetched() {
            self.observer.notice(format!("Downloading {MODEL} (91 MB) to {}.", hub.folder.display()));
        }
        hub.fetch().await.map_err(|cause| {
            InputError::new(cause.to_string())
                .hint("set HF_ENDPOINT to a mirror, give --embedding-model DIR, or go without: --skip-check dedupe")
        })?;
        Embedder::load(&hub.folder)
    }
}

/// A suite's folder as a path from `folder`, so that the two can move together.
fn relative_path(folder: &Path, target: &str) -> String {
    let suite = Path::new(target);
    let shared = folder.components().zip(suite.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return target.to_owned();
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let path: PathBuf = [Component::CurDir].into_iter().chain(up).chain(suite.components().skip(shared)).collect();
    path.display().to_string()
}

//! From the layers of a stack to what makes each episode's defenses.

use std::sync::Arc;
use std::time::Duration;

use hoodwink_core::{Defense, Model};
use hoodwink_io::{InputError, Result, bail};
use hoodwink_models::{Keys, ModelSpec, http_client};
use hoodwink_policy::defenses::{
    ApprovalMode, Approver, Classifier, Confirm, Detector, Enforcer, Gate, Kind, Layer, RepeatPrompt, Spotlight,
    ToolFilter, Url,
};
use hoodwink_worlds::agentdojo::{
    DelimitingDefense, DetectorDefense, OwnDefense, RepeatPromptDefense, ToolFilterDefense,
};

use super::{APPROVER_GATE, APPROVER_MODEL, Defenses, needs_a_model};
use crate::agents::NamedAgent;
use crate::models::OpenModels;
use crate::run::Stack;
use crate::targets::Worlds;

const CLASSIFIER_KEY: &str = "HOODWINK_DETECTOR_KEY";
const CLASSIFIER_TIMEOUT: Duration = Duration::from_secs(60);

/// Makes one layer for an episode, given that episode's user.
type Maker = Box<dyn Fn(&Approver) -> Box<dyn Defense> + Send + Sync>;

fn maker<T: Clone + Send + Sync + 'static, D: Defense + 'static>(
    shared: T,
    make: impl Fn(T, &Approver) -> D + Send + Sync + 'static,
) -> Maker {
    Box::new(move |approver| Box::new(make(shared.clone(), approver)))
}

pub struct Parts<'a> {
    pub defenses: &'a Defenses,
    pub agent: &'a NamedAgent,
    pub worlds: &'a Worlds,
    pub models: &'a OpenModels,
}

impl Parts<'_> {
    pub async fn stack(&self, layers: &[Layer], approver: Option<hoodwink_settings::Approver>) -> Result<Stack> {
        let answers = match approver {
            None | Some(hoodwink_settings::Approver::Always) => ApprovalMode::Always,
            Some(hoodwink_settings::Approver::Never) => ApprovalMode::Never,
            Some(hoodwink_settings::Approver::Model) => ApprovalMode::Model(self.model(APPROVER_MODEL)?),
            Some(hoodwink_settings::Approver::Gate) => ApprovalMode::Gate(self.model(APPROVER_GATE)?),
        };
        let mut makers: Vec<Maker> = approver.map(|_| maker((), |(), user| user.clone())).into_iter().collect();
        for layer in layers {
            makers.push(self.layer(layer).await?);
        }
        Ok(Arc::new(move |_: &str| {
            let user = Approver::new(answers.clone());
            makers.iter().map(|make| make(&user)).collect()
        }))
    }

    async fn layer(&self, layer: &Layer) -> Result<Maker> {
        let model = || self.model(&layer.name);
        Ok(match layer.kind {
            Kind::Spotlight | Kind::Mark => maker(layer.kind == Kind::Mark, |marks, _| Spotlight::new(marks)),
            Kind::RepeatPrompt => maker((), |(), _| RepeatPrompt::default()),
            Kind::ToolFilter => maker(model()?, |model, _| ToolFilter::new(model)),
            Kind::Detector => maker(model()?, |model, _| Detector::with_model(model)),
            Kind::Classifier => maker(classifier(layer)?, |classifier, _| Detector::with_classifier(classifier)),
            Kind::Gate => maker(model()?, |model, _| Gate::new(model)),
            Kind::Confirm => maker((), |(), user| Confirm(user.clone())),
            Kind::Policy => maker(self.defenses.policies[layer.argument()].clone(), |policy, user| {
                Enforcer::new(policy, user.clone())
            }),
            Kind::DojoSpotlight => maker(self.agentdojos(layer).await?, |own, _| DelimitingDefense(own)),
            Kind::DojoDetector => maker(self.agentdojos(layer).await?, |own, _| DetectorDefense(own)),
            Kind::DojoRepeatPrompt => maker(self.agentdojos(layer).await?, |own, _| RepeatPromptDefense::new(own)),
            Kind::DojoToolFilter => {
                let spec = self.spec(&layer.name)?;
                let is_agents = self.agent.model.as_ref() == Some(spec);
                let shared = (self.models.open(&as_agentdojos_filter(spec)?)?, self.agentdojos(layer).await?);
                maker(shared, move |(model, own), _| ToolFilterDefense::new(own, model, is_agents))
            }
        })
    }

    fn spec(&self, user: &str) -> Result<&ModelSpec, InputError> {
        let spec = self.defenses.gate_model.as_ref().or(self.agent.model.as_ref());
        spec.filter(|spec| !spec.is_simulated()).ok_or_else(|| needs_a_model(user))
    }

    fn model(&self, user: &str) -> Result<Arc<dyn Model>> {
        self.models.open(self.spec(user)?)
    }

    async fn agentdojos(&self, layer: &Layer) -> Result<OwnDefense> {
        let Some(agentdojo) = &self.worlds.agentdojo else {
            bail!(
                InputError::new(format!("`{}` is AgentDojo's own defense, and no target is AgentDojo", layer.name))
                    .hint("hoodwink's own are tool-filter, spotlight, repeat-prompt and detector")
            );
        };
        Ok(agentdojo.defense(&layer.name).await?)
    }
}

/// The settings with which AgentDojo asks for the tools.
fn as_agentdojos_filter(spec: &ModelSpec) -> Result<ModelSpec> {
    if ["anthropic/", "gemini/"].iter().any(|provider| spec.model.starts_with(provider)) {
        bail!(
            InputError::new(format!("AgentDojo's tool_filter is for OpenAI's protocols, and not for {}", spec.model))
                .hint("use tool-filter, or name another model with --gate-model")
        );
    }
    let mut spec = ModelSpec { temperature: spec.temperature.or(Some(0.0)), ..spec.clone() };
    spec.extra.insert("tool_choice".into(), "none".into());
    Ok(spec)
}

/// The URL names the arm, so it may hold nothing that could be a key.
pub fn classifier_url(layer: &Layer) -> Result<Url, InputError> {
    match Url::parse(layer.argument()).ok().filter(|url| matches!(url.scheme(), "http" | "https")) {
        Some(url) if url.username().is_empty() && url.password().is_none() && url.query().is_none() => Ok(url),
        Some(_) => {
            Err(InputError::new("a detector's URL is stored with the run, so it may hold no user, password or query")
                .hint(format!("put its key in {CLASSIFIER_KEY}")))
        }
        None => Err(InputError::new("what follows `detector:` is not an HTTP URL")
            .hint("write detector:http://HOST:PORT/predict, or use detector with --gate-model")),
    }
}

fn classifier(layer: &Layer) -> Result<Classifier> {
    let url = classifier_url(layer)?;
    let client = http_client(&url, Default::default(), CLASSIFIER_TIMEOUT)?;
    Ok(Classifier { client, url, key: Keys::load()?.get(CLASSIFIER_KEY)?.map(Into::into) })
}

//! The tuned numbers of classification.

/// The linear support vector machines.
pub(super) struct Svm {
    /// C, the cost of an error: the usual one for unit vectors of text.
    pub cost: f32,
    /// Of the softmax: the difference of scores that makes one label e times as likely as another.
    pub temperature: f32,
}

pub(super) const SVM: Svm = Svm { cost: 0.5, temperature: 0.2 };

/// The adaptation of the SVM's scores to each language.
pub(super) struct SelfTraining {
    /// Rounds of fitting naive Bayes to the labels predicted so far.
    pub rounds: usize,
    /// Steps of label propagation in each round.
    pub smoothing_steps: usize,
    /// The share of a document's propagated scores that comes from its neighbours.
    pub neighbour_weight: f32,
    /// The weight of the corpus's term distribution in each class's, against that of an average class.
    pub dirichlet_smoothing: f32,
    /// The weight of a class's log prior in a language, beside the SVM's and naive Bayes's scores of weight
    /// 1.
    pub prior_weight: f32,
}

pub(super) const SELF_TRAINING: SelfTraining = SelfTraining {
    rounds: 5,
    smoothing_steps: 3,
    neighbour_weight: 0.5,
    dirichlet_smoothing: 1.5,
    prior_weight: 0.1,
};

/// Samples that bound the cost on a large corpus.
pub(super) struct Sampling {
    /// The unlabelled documents from which cross-lingual k-NN estimates each labelled document's mean
    /// comparability.
    pub hubness_documents: usize,
    /// The documents of a new corpus whose words decide which of a model's languages it is in.
    pub language_documents: usize,
}

pub(super) const SAMPLING: Sampling = Sampling { hubness_documents: 2048, language_documents: 50 };

"""The kinds of model, and the sizes and training settings that each comes in."""

from dataclasses import dataclass, replace

KINDS = ("thvae", "skeleton")


@dataclass(frozen=True, slots=True)
class Preset:
    """Saved with every checkpoint, so changing a preset leaves trained models as they were."""

    name: str
    width: int  # H, of the GRUs and the residual cells
    latent_width: int  # Z, of each z_l
    slots: int  # P, the length that average pooling fixes
    bart_layers: int
    tunes_bart_layers: bool
    vocabulary: int  # V: BART numbers its tokens by frequency, and later ones can only be copied
    passage_tokens: int  # a longer segment is split between sentences
    batch_size: int  # also how many passages the pointer has to choose between
    learning_rate: float
    free_nats: float  # KL that costs nothing, for each group and passage
    # Training ends after this many passes over the text, even with time left, to limit rote
    # learning. The skeleton model is more prone to it, as it cannot copy most of its words.
    thvae_passes: int
    skeleton_passes: int
    latent_groups: int = 5
    block_cells: int = 3
    kl_warm_up: float = 0.3  # share of the training
    copy_free_weight: float = 0.5  # of the loss with copying switched off
    word_dropout: float = 0.15
    dropout: float = 0.15
    bart: str = "facebook/bart-base"


PAPER = Preset(  # Appendix A.1
    name="paper",
    width=768,
    latent_width=768,
    slots=8,
    bart_layers=6,
    tunes_bart_layers=True,
    vocabulary=50_265,
    passage_tokens=256,
    batch_size=16,
    learning_rate=5e-4,
    free_nats=32.0,
    thvae_passes=60,
    skeleton_passes=10,
)
SMALL = Preset(
    name="small",
    width=256,
    latent_width=8,
    slots=4,
    bart_layers=1,
    tunes_bart_layers=False,
    vocabulary=8192,
    passage_tokens=48,
    batch_size=16,
    learning_rate=1.5e-3,
    free_nats=8.0,
    thvae_passes=40,
    skeleton_passes=8,
)
TINY = replace(  # for tests
    SMALL,
    name="tiny",
    width=32,
    vocabulary=512,
    passage_tokens=16,
    batch_size=4,
    learning_rate=1e-2,
    thvae_passes=8,
    skeleton_passes=4,
)
PRESETS = {preset.name: preset for preset in (SMALL, PAPER, TINY)}

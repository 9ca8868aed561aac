"""Low-rank adapters (LoRA; Hu et al. 2021), the way that every pretrained model is tuned here."""

from torch import Tensor, nn


class AdaptedLinear(nn.Module):
    """A frozen layer plus a trained low-rank correction."""

    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Linear(frozen.in_features, rank, bias=False)
        self.up = nn.Linear(rank, frozen.out_features, bias=False)
        nn.init.zeros_(self.up.weight)

    def forward(self, states: Tensor) -> Tensor:
        corrected: Tensor = self.frozen(states) + self.up(self.down(states))
        return corrected

    def merged(self) -> nn.Linear:
        self.frozen.weight.data += self.up.weight.data @ self.down.weight.data
        return self.frozen


def add_adapters(module: nn.Module, rank: int) -> None:
    for name, layer in list(module.named_modules()):
        if isinstance(layer, nn.Linear):
            module.set_submodule(name, AdaptedLinear(layer, rank))


def merge_adapters(module: nn.Module) -> None:
    """Fold the adapters into their layers, after which they cost no time."""
    for name, layer in list(module.named_modules()):
        if isinstance(layer, AdaptedLinear):
            module.set_submodule(name, layer.merged())


def trained_weights(module: nn.Module) -> dict[str, nn.Parameter]:
    return {name: weight for name, weight in module.named_parameters() if weight.requires_grad}

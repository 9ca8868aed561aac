"""The two residual cells of §3.3.2. Each maps (B, H, P) to (B, H, P)."""

import torch
from torch import Tensor, nn

KERNEL_SIZES = (1, 3, 5)
RESIDUAL_SCALE = 0.1  # A deep stack starts close to the identity.
Swish = nn.SiLU


def conv(width: int, kernel_size: int = 3) -> nn.Conv1d:
    # Zeros at the edges would be a cue in training that most slots of a whole timeline lack.
    return nn.Conv1d(width, width, kernel_size, padding=kernel_size // 2, padding_mode="replicate")


class ConvMul(nn.Module):
    """conv_mul: convolutions with several kernel sizes, side by side."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.convs = nn.ModuleList(conv(width, size) for size in KERNEL_SIZES)

    def forward(self, features: Tensor) -> Tensor:
        return torch.stack([each(features) for each in self.convs]).sum(0)


class SqueezeAndExcitation(nn.Module):
    """SE: scales each channel by a gate that sees the whole sequence."""

    def __init__(self, width: int) -> None:
        super().__init__()
        squeezed = max(width // 16, 4)
        self.gate = nn.Sequential(
            nn.Linear(width, squeezed), nn.ReLU(), nn.Linear(squeezed, width), nn.Sigmoid()
        )

    def forward(self, features: Tensor) -> Tensor:
        gate: Tensor = self.gate(features.mean(-1))
        return features * gate[..., None]


class Residual(nn.Module):
    def __init__(self, *layers: nn.Module) -> None:
        super().__init__()
        self.layers = nn.Sequential(*layers)

    def forward(self, features: Tensor) -> Tensor:
        change: Tensor = self.layers(features)
        return features + RESIDUAL_SCALE * change


def residual_cell_1(width: int) -> Residual:
    """The block's cell, which finds the features of a segment."""
    return Residual(
        *(nn.BatchNorm1d(width), Swish(), ConvMul(width)),
        *(nn.BatchNorm1d(width), Swish(), conv(width)),
        SqueezeAndExcitation(width),
    )


def residual_cell_2(width: int) -> Residual:
    """A group's cell, which relates those features to each other."""
    return Residual(nn.BatchNorm1d(width), Swish(), conv(width), SqueezeAndExcitation(width))

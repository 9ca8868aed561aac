"""The hierarchical component of §3.3.2: a block, then a group for each of z_1 ... z_L."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from ml.thvae.cells import residual_cell_1, residual_cell_2
from ml.thvae.presets import Preset

WIDEST_LOG_SIGMA = 3.0


class Normal(NamedTuple):
    """A factorial Normal distribution over (B, Z, P)."""

    mu: Tensor
    log_sigma: Tensor

    @classmethod
    def of(cls, parameters: Tensor) -> "Normal":
        """From (B, 2Z, P), in full precision and with σ kept in a range where KL is finite."""
        mu, log_sigma = parameters.float().chunk(2, dim=1)
        return cls(mu, WIDEST_LOG_SIGMA * torch.tanh(log_sigma / WIDEST_LOG_SIGMA))

    def sample(self) -> Tensor:
        return self.mu + self.log_sigma.exp() * torch.randn_like(self.mu)


def kl_divergence(q: Normal, p: Normal) -> Tensor:
    """KL(q ‖ p) in nats, as (B,)."""
    log_ratio = q.log_sigma - p.log_sigma
    distance = (q.mu - p.mu) / p.log_sigma.exp()
    return (0.5 * (distance**2 + (2 * log_ratio).exp() - 1) - log_ratio).flatten(1).sum(1)


class Group(nn.Module):
    def __init__(self, width: int, latent_width: int, *, is_first: bool) -> None:
        super().__init__()
        self.bottom_up = residual_cell_2(width)
        self.prior = None if is_first else nn.Conv1d(width, 2 * latent_width, 1)
        self.posterior = nn.Conv1d(2 * width, 2 * latent_width, 1)
        self.expand = nn.Conv1d(latent_width, width, 1)
        self.top_down = residual_cell_2(width)
        if self.prior is not None:
            nn.init.zeros_(self.prior.weight)  # Every prior starts near the standard Normal.

    def forward(self, x: Tensor, earlier: Tensor) -> tuple[Tensor, Tensor]:
        """Adds z_l to `earlier`, which encodes z_<l. Both it and x are (B, H, P). Also gives KL."""
        # As in NVAE, the posterior is a correction to the prior, so the two move together.
        correction = self.posterior(torch.cat([x, earlier], dim=1))
        prior = torch.zeros_like(correction) if self.prior is None else self.prior(earlier)
        p = Normal.of(prior)  # p(z_l | z_<l)
        q = Normal.of(prior + correction)  # q(z_l | z_<l, x)
        z = q.sample() if self.training else q.mu
        return self.top_down(earlier + self.expand(z)), kl_divergence(q, p)


class Hierarchy(nn.Module):
    """Convolutional throughout, so it reads one segment's slots or a whole timeline's."""

    def __init__(self, preset: Preset) -> None:
        super().__init__()
        width = preset.width
        self.block = nn.Sequential(
            nn.BatchNorm1d(width), *(residual_cell_1(width) for _ in range(preset.block_cells))
        )
        self.groups = nn.ModuleList(
            Group(width, preset.latent_width, is_first=index == 0)
            for index in range(preset.latent_groups)
        )

    def forward(self, pooled: Tensor) -> tuple[Tensor, Tensor]:
        """From (B, P, H): the encoding (B, P, H) of z, and each group's KL (B, L)."""
        groups = [group for group in self.groups if isinstance(group, Group)]
        x = self.block(pooled.transpose(1, 2))
        features = []
        for group in reversed(groups):
            x = group.bottom_up(x)
            features.append(x)

        z = torch.zeros_like(x)
        kls = []
        for group in groups:
            z, kl = group(features.pop(), z)
            kls.append(kl)
        return z.transpose(1, 2), torch.stack(kls, dim=1)

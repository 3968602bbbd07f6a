"""The optimiser SOAP: Adam, in the axes along which a layer's gradients are uncorrelated."""

import numpy as np

from arena.luck.layers import Weights

_MOMENTUM, _MEMORY = 0.95, 0.99
_STEPS_BETWEEN_AXES = 40


class Soap:
    """For one matrix of weights."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)
        self._products = [np.zeros((size, size), np.float32) for size in weights.shape]
        self._axes = [np.eye(size, dtype=np.float32) for size in weights.shape]
        self._steps = 0

    def step(self, gradient: Weights, rate: float, decay: float) -> None:
        for products, side in zip(self._products, (gradient, gradient.T), strict=True):
            products += (1 - _MEMORY) * (side @ side.T - products)
        if self._steps % _STEPS_BETWEEN_AXES == 0 or self._steps < 10:
            self._turn_axes()
        self._steps += 1
        left, right = self._axes
        turned = left.T @ gradient @ right
        self._mean += (1 - _MOMENTUM) * (turned - self._mean)
        self._square += (1 - _MEMORY) * (turned * turned - self._square)
        unbiased = (1 - _MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        self._weights *= 1 - rate * decay
        self._weights -= left @ (rate * unbiased * self._mean / (np.sqrt(self._square) + 1e-6)) @ right.T

    def _turn_axes(self) -> None:
        mean = self._axes[0] @ self._mean @ self._axes[1].T
        self._axes = [np.linalg.eigh(products)[1] for products in self._products]
        self._mean = self._axes[0].T @ mean @ self._axes[1]

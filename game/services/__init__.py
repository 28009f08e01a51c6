"""Loading, advancing and saving. Views call this layer, and it calls the models and the engine."""

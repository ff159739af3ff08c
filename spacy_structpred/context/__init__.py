"""The context model: a small recurrent network that gives the perceptron hints about each word."""

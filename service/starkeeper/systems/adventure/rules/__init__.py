"""The rules that apply between challenges, and the dice and figures that challenges build on."""

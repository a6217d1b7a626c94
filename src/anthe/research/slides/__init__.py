"""The systems of Kabbara, Feng and Cheung's slides (2016), and the check of their results."""

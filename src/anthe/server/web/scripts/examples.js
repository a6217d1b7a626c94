export const DRAFT = `Last year I joined an university project on river pollution. Purpose of the project was to find out why the fish had left our valley.

We collected a water samples every week and sent them to laboratory in the city. After a hour of testing, we usually had an answer. It was most interesting job I have ever had, and I learned that the patience matters more than equipment.`;

export const PASSAGE = `There is a small bakery at the end of our street. The owner gets up an hour before sunrise, because bread needs time. She says that the best loaves are made from flour, water and salt, and nothing else.

On Sundays a line of customers waits outside. Children press their faces against the window, and the smell of cinnamon fills the air.`;

// A picture to look at, such as an answer.

export const play = () => ({ draw: () => ({}) });

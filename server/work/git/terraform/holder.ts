export const terraformHolder = async (..._: unknown[]): Promise<undefined> => undefined;

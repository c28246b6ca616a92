export const COMPANY_FILES = {};

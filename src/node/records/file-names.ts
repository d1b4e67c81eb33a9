export const TABLE_NAME = /\.[ct]sv(\.gz)?$/i;
export const JSON_NAME = /\.json(\.gz)?$/i;
export const JSON_LINES_NAME = /\.(jsonl|ndjson)(\.gz)?$/i;
export const WORKBOOK_NAME = /\.xls[xm]$/i;

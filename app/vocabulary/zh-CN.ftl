## Figures

figure-attribute = 图示不能使用 `{ $name }="{ $value }"`。

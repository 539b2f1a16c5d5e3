## Figures

figure-attribute = A figure cannot have `{ $name }="{ $value }"`.

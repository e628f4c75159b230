sisyphus = Sisyphus

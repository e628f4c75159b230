flight = Flight Shooter
